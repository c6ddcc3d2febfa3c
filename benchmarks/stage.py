"""The real process on a loopback Discord, and databases to start it on. Linux only."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Concatenate, ParamSpec, TypeVar

from bot.tables.sitting import Moment, Sitting, Throw

from bot.model import Player, Table, Terms, Venue
from bot.rules import Match, legal_plays
from bot.rules.actions import Action, Move
from bot.rules.dice import throw
from bot.store import Database, Db, match_rows
from tests.loopback import Bot, Discord
from tests.loopback.world import Channel, Interaction, User

P = ParamSpec("P")
T = TypeVar("T")


@asynccontextmanager
async def stage(*, engine: bool) -> AsyncIterator[tuple[Discord, Bot]]:
    with TemporaryDirectory() as folder:
        async with (
            Discord(history=False) as discord,
            Bot(discord, Path(folder), BACKGAMMON_ENGINE_WORKERS=str(int(engine))) as bot,
        ):
            yield discord, bot


async def milliseconds(interaction: Interaction) -> float:
    """Until the bot answered."""
    if (await interaction).seconds is None:
        raise SystemExit(f"No answer to {interaction.data}")
    return 1000 * interaction.seconds


def cpu_seconds(bot: Bot) -> float:
    """Over all its threads. This is the clock ID that clock_getcpuclockid(3) gives."""
    return time.clock_gettime(~bot.process.pid << 3 | 2)


def megabytes(bot: Bot) -> float:
    status = Path(f"/proc/{bot.process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1024


async def write(
    bot: Bot, job: Callable[Concatenate[Db, P], T], *args: P.args, **kwargs: P.kwargs
) -> T:
    """Change the database before the bot starts."""
    database = Database(bot.database)
    await database.open()
    try:
        return await database.write(job, *args, **kwargs)
    finally:
        await database.close()


def sit(
    db: Db, channel: Channel, users: list[User], length: int, rng: Random, throw: Throw = throw
) -> Sitting:
    players = [Player(user.id, user.name) for user in users]
    venue, secret = Venue(channel.guild_id, channel.id), rng.randbytes(32).hex()
    live = Table(0, Terms(length), venue, secret, Match.to(length), players)
    match_rows.create(db, live)
    sitting = Sitting(db, live, Moment(0, time.time(), throw))
    sitting.play(sitting.opening())
    return sitting


def random_action(sitting: Sitting, rng: Random) -> Action:
    now = sitting.live.match.situation
    if now.dice:
        return Move(now.turn, rng.choice(legal_plays(now.position, now.dice)).steps)
    return sitting.roll(now.turn)


def leave(sitting: Sitting) -> Table:
    """Save the live as if all so far had been posted."""
    live = sitting.live
    live.story, live.shown_step = live.story[-1:], live.step
    return sitting.save()
