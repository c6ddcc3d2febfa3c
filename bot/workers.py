"""Child processes for slow work. They never see the bot's token."""

import asyncio
import os
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from typing import Any

# All that Python needs in order to start. The rest of the environment holds the bot's token.
_INHERITED = ("PATH", "SYSTEMROOT", "PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")


async def start(*command: str, urgent: bool = False, **pipe_options: Any) -> Process:
    """It runs at a lower priority than the bot, unless it is `urgent`: a reply waits for it."""
    env = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    env["PYTHONPATH"] = os.pathsep.join(sys.path)
    # In a process group of its own, a worker never hears the terminal's Ctrl-C.
    if sys.platform == "win32":
        group, flags = None, subprocess.CREATE_NEW_PROCESS_GROUP
        flags |= 0 if urgent else subprocess.BELOW_NORMAL_PRIORITY_CLASS
    else:
        group, flags = 0, 0
    process = await asyncio.create_subprocess_exec(
        *command,
        stdin=PIPE,
        stdout=PIPE,
        env=env,
        process_group=group,
        creationflags=flags,
        **pipe_options,
    )
    if sys.platform != "win32" and not urgent:
        with suppress(ProcessLookupError):  # it has ended already
            os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + 10)
    return process


async def run(module: str, request: bytes) -> bytes:
    """What a module writes in a process of its own, given `request` to read."""
    process = await start(*command(module))
    try:
        answer, _ = await process.communicate(request)
    finally:
        kill(process)
    if process.returncode:
        raise RuntimeError(f"{module} ended with status {process.returncode}")
    return answer


def kill(process: Process) -> None:
    with suppress(ProcessLookupError):  # it has ended already
        process.kill()


def command(module: str) -> tuple[str, ...]:
    return sys.executable, "-P", "-m", module
