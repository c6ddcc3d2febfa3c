"""The real process on a loopback Discord, and what can be measured of it. Linux only."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.loopback import Bot, Discord, Players, until
from tests.loopback.world import Interaction

ROUND_TRIP = 0.08


@asynccontextmanager
async def stage(*, engine: bool, real_host: bool = False) -> AsyncIterator[tuple[Discord, Bot]]:
    """A `real_host` has a disk that takes 5 ms to sync, and is 80 ms from Discord."""
    with TemporaryDirectory() as folder:
        async with (
            Discord(history=False) as discord,
            Bot(discord, Path(folder), BACKGAMMON_ENGINE_WORKERS=str(int(engine))) as bot,
        ):
            if real_host:
                discord.round_trip = ROUND_TRIP
                source, library = Path(__file__).with_name("slow_disk.c"), f"{folder}/slow_disk.so"
                build = await asyncio.create_subprocess_exec(
                    "cc", "-shared", "-fPIC", "-o", library, source
                )
                if await build.wait():
                    raise SystemExit("This benchmark needs a C compiler, to slow the disk.")
                bot.env |= {"LD_PRELOAD": library, "SYNC_COUNT": f"{folder}/syncs"}
            yield discord, bot


async def milliseconds(interaction: Interaction) -> float:
    """Until the bot answered."""
    if (await interaction).seconds is None:
        raise SystemExit(f"No answer to {interaction.data}")
    return 1000 * interaction.seconds


async def fetch(players: Players, label: str, seat: int = 0, poll: float = 0.002) -> float:
    """Milliseconds from the last tap to a finished match's report, or its first game's replay."""
    discord, user = players.discord, players.users[seat]
    click = await discord.click(user, players.channel.messages[-1], label)
    if label == "Replay" and (menus := click.answer.controls):
        click = await discord.click(user, click.answer, menus[0], menus[0]["options"][0]["value"])
    await until(lambda: click.answer.files, label, every=poll)
    return 1000 * (time.perf_counter() - click.sent)


def cpu_seconds(bot: Bot) -> float:
    """Over all its threads. This is the clock ID that clock_getcpuclockid(3) gives."""
    return time.clock_gettime(~bot.process.pid << 3 | 2)


def megabytes(bot: Bot) -> float:
    """With its workers, but for the files that they have mapped, which the bot has too."""

    def kilobytes(pid: int, kind: str) -> int:
        return int(Path(f"/proc/{pid}/status").read_text().split(f"{kind}:")[1].split()[0])

    workers = sum(kilobytes(pid, "RssAnon") for pid in bot.workers())
    return (kilobytes(bot.process.pid, "VmRSS") + workers) / 1024


def syncs(bot: Bot) -> int:
    """How often it has waited for the disk of a real host."""
    return Path(bot.env["SYNC_COUNT"]).stat().st_size
