"""How the real worker behaves as a process."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.engine import Engine
from bot.rules import Situation
from tests.engine.positions import TWO_ON_THE_TWO

needs_bgsage = pytest.mark.skipif(not Engine().available, reason="needs bgsage")
ROOT = Path(__file__).parents[2]

HOST = """
import asyncio, os, sys
from bot.engine import Engine
from bot.rules import Position, Situation

async def main():
    engine = Engine()
    await engine.hint(Situation(Position.of({2: 2}, {1: 1})), 1)
    print(sorted({"bgsage", "bgbot_cpp"} & set(sys.modules)), flush=True)
    os.kill(os.getpid(), 9)

asyncio.run(main())
"""


@needs_bgsage
def test_the_bot_never_loads_bgsage_and_its_worker_dies_with_it():
    # The worker shares this standard error, so the run ends only when both have gone.
    run = subprocess.run([sys.executable, "-c", HOST], cwd=ROOT, capture_output=True, timeout=30)
    assert (run.stdout.strip(), run.stderr) == (b"[]", b"")


@needs_bgsage
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
async def test_a_worker_keeps_to_itself(started, monkeypatch, tmp_path):
    monkeypatch.setenv("DISCORD_TOKEN", "made-up-for-this-test")
    monkeypatch.chdir(tmp_path)
    engine = Engine()
    assert (await engine.probe(), engine.available) == (None, True)
    await engine.hint(Situation(TWO_ON_THE_TWO), 1)
    (worker,) = started
    pid = await worker.call(os.getpid, 45)
    proc = Path("/proc", str(pid))
    assert b"made-up-for-this-test" not in await asyncio.to_thread((proc / "environ").read_bytes)
    assert "Threads:\t1\n" in await asyncio.to_thread((proc / "status").read_text)
    assert os.getpriority(os.PRIO_PROCESS, pid) == min(os.nice(0) + 10, 19)
    assert os.getpgid(pid) != os.getpgrp()  # the group that hears the terminal's Ctrl-C
    await engine.close()
