"""The installed `backgammon-bot`, run against the loopback server."""

import asyncio
import os
import signal
import sys
import sysconfig
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import suppress
from itertools import count
from pathlib import Path

SCRIPT = Path(sysconfig.get_path("scripts"), "backgammon-bot")
SITE = Path(__file__).with_name("site")
PATIENCE = 45


async def until(condition, what="", every=0.01):
    """Poll for a true value, for far longer than even a loaded machine needs."""
    try:
        async with asyncio.timeout(PATIENCE):
            while True:
                if value := condition():
                    return value
                await asyncio.sleep(every)
    except TimeoutError:
        raise AssertionError(f"Gave up waiting for {what or condition}") from None


class Bot:
    """One process at a time on one database. `out` and `log` gather the lines of all its runs."""

    def __init__(self, discord, folder, **settings):
        self.discord, self.folder = discord, folder
        self.database = folder / "backgammon.db"
        self.out, self.log = [], []
        self.process = None
        self.env = {
            "HOME": str(folder),
            "PYTHONPATH": os.pathsep.join(filter(None, [str(SITE), os.getenv("PYTHONPATH")])),
            "LOOPBACK_PORT": str(discord.port),
            "DISCORD_TOKEN": discord.token,
            "BACKGAMMON_DATABASE": str(self.database),
            **settings,
        }

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        if self.running:
            await self.kill()

    @property
    def running(self):
        return bool(self.process) and self.process.returncode is None

    async def launch(self, *arguments, stdin=DEVNULL):
        self._since = len(self.out)
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, SCRIPT, *arguments),
            cwd=self.folder,
            env=self.env,
            stdin=stdin,
            stdout=PIPE,
            stderr=PIPE,
            start_new_session=True,  # away from the terminal of whoever runs the tests
        )
        self._reading = asyncio.gather(
            _gather(self.process.stdout, self.out), _gather(self.process.stderr, self.log)
        )

    @property
    def ready(self):
        assert self.running, "\n".join(self.log)
        return any(line.startswith("Ready") for line in self.out[self._since :])

    async def start(self):
        await self.launch()
        await until(lambda: self.ready, "the bot to be ready")

    async def run(self, *arguments):
        """Run it to its end. Returns the exit status."""
        await self.launch(*arguments)
        return await self.exit_status()

    async def exit_status(self):
        async with asyncio.timeout(PATIENCE):
            await self._reading
            return await self.process.wait()

    async def stop(self):
        self.process.terminate()
        return await self.exit_status()

    async def kill(self):
        self.process.kill()
        await self.exit_status()

    def workers(self):
        """The IDs of its child processes."""
        found = []
        for status in Path("/proc").glob("[0-9]*/status"):
            with suppress(OSError):
                if f"\nPPid:\t{self.process.pid}\n" in status.read_text():
                    found.append(int(status.parent.name))
        return found

    def kill_workers(self):
        """Returns how many there were."""
        for pid in (workers := self.workers()):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        return len(workers)

    async def hurry(self, condition, what=""):
        """Wait for a condition, moving the bot's clocks on ten seconds at a time meanwhile."""

        async def skip():
            for number in count(1):  # ever less often, or nothing slow could beat its timeout
                await asyncio.sleep(0.1 * number)
                self.discord.skipped += 10
                self.process.send_signal(signal.SIGUSR1)

        skipping = asyncio.create_task(skip())
        try:
            return await until(condition, what, every=0.05)
        finally:
            skipping.cancel()


async def _gather(stream, lines):
    async for line in stream:
        lines.append(line.decode().rstrip())
