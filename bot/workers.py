"""Child processes for slow work. They never see the bot's token."""

import asyncio
import os
import signal
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import Any

# All that Python needs in order to start. The rest of the environment holds the bot's token.
_INHERITED = ("PATH", "SYSTEMROOT", "PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")


async def start(*command: str, **pipe_options: Any) -> Process:
    env = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    env["PYTHONPATH"] = os.pathsep.join(sys.path)
    # In a process group of its own, a worker never hears the terminal's Ctrl-C.
    if sys.platform == "win32":
        group, flags = None, subprocess.CREATE_NEW_PROCESS_GROUP
        flags |= subprocess.BELOW_NORMAL_PRIORITY_CLASS
    else:
        group, flags = 0, 0
    return await asyncio.create_subprocess_exec(
        *command,
        stdin=PIPE,
        stdout=PIPE,
        env=env,
        process_group=group,
        creationflags=flags,
        **pipe_options,
    )


async def run(function: Callable[[], None], request: bytes) -> bytes:
    """What a module's function writes in a process of its own, given `request` to read."""
    module, name = function.__module__, function.__name__
    script = f"import {__name__}; {__name__}.lower_priority(); import {module}; {module}.{name}()"
    process = await start(sys.executable, "-P", "-c", script)
    try:
        answer, _ = await process.communicate(request)
    finally:
        kill(process)
    if process.returncode:
        raise RuntimeError(f"{module}.{name} ended with status {process.returncode}")
    return answer


def kill(process: Process) -> None:
    with suppress(ProcessLookupError):  # it has ended already
        process.kill()


def command(module: str) -> tuple[str, ...]:
    return sys.executable, "-P", "-m", module


def lower_priority() -> None:
    """For a worker that no turn waits for: leave Ctrl-C to the bot, and run below it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":  # there, the process is created with a low priority
        os.nice(10)
