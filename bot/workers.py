"""Child processes for slow work, which give way to the bot and never see its token."""

import asyncio
import os
import signal
import subprocess
import sys
from asyncio.subprocess import PIPE, Process

# All that Python needs in order to start. The rest of the environment holds the bot's token.
_INHERITED = ("PATH", "SYSTEMROOT", "PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")


async def start(*command: str) -> Process:
    env = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    env["PYTHONPATH"] = os.pathsep.join(sys.path)
    # In a process group of its own, a worker never hears the terminal's Ctrl-C.
    if sys.platform == "win32":
        group, flags = None, subprocess.CREATE_NEW_PROCESS_GROUP
        flags |= subprocess.BELOW_NORMAL_PRIORITY_CLASS
    else:
        group, flags = 0, 0
    return await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, env=env, process_group=group, creationflags=flags
    )


def command(module: str) -> tuple[str, ...]:
    return sys.executable, "-P", "-m", module


def give_way() -> None:
    """What a worker does first."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":  # there, the process is created with a low priority
        os.nice(10)
