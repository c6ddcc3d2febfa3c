"""Many open matches on the real process, with turns arriving whether or not it keeps up."""

import asyncio
import gc
from collections import deque
from itertools import cycle
from random import Random
from time import perf_counter

from benchmarks.figures import Figure, percentile
from benchmarks.stage import leave, megabytes, random_action, sit, stage, write
from bot.store import Db
from tests.loopback import Bot, Discord, Players

_MATCHES, _CHANNELS_A_SERVER, _RATE = 10_000, 10, 100
_FINISHED = 40
_RAMP_STEP, _RAMP_SECONDS, _RAMP_LIMIT, _SATURATED_MS = 10, 10, 400, 250


class Crowd:
    def __init__(self, discord: Discord, bot: Bot, seed: int) -> None:
        self.discord, self.bot, self.rng = discord, bot, Random(seed)
        self.idle: deque[Players] = deque()
        self.finished: list[Players] = []

    async def arrive(self) -> float:
        """Seat everyone and let the bot post each board. Returns its seconds to be ready."""
        await write(self.bot, self._seat)
        began = perf_counter()
        await self.bot.start()
        ready = perf_counter() - began
        for players in [*self.idle, *self.finished]:
            await asyncio.wait_for(players.channel.changed.wait(), 300)
        await asyncio.sleep(1)
        gc.freeze()  # or this process's collections would be timed as the bot's
        return ready

    async def play(self, rate: int, seconds: float) -> list[float]:
        """Milliseconds to each reply: rolls and taps too, though only plays count as turns."""
        replies: list[float] = []
        due = began = perf_counter()
        async with asyncio.TaskGroup() as turns:
            while due < began + seconds:
                turns.create_task(self._turn(self.idle.popleft(), replies))
                due += self.rng.expovariate(rate)
                await asyncio.sleep(due - perf_counter())
        return replies

    async def browse(self, label: str) -> None:
        """Ask for one report or replay after another, for ever."""
        for players in cycle(self.finished):
            message, user = players.channel.messages[-1], players.users[label == "Report"]
            answer = (await self.discord.click(user, message, label)).answer
            while answer and not answer.files:  # noqa: ASYNC110 (private messages have no event)
                await asyncio.sleep(0.1)

    async def _turn(self, players: Players, replies: list[float]) -> None:
        while interaction := players.act():
            seconds = (await interaction).seconds
            replies.append(1000 * (self.discord.deadline if seconds is None else seconds))
            if interaction.answer is not interaction.clicked:
                break
        self.idle.append(players)

    def _seat(self, db: Db) -> None:
        discord, rng = self.discord, self.rng
        for number in range(_MATCHES + _FINISHED):
            if number % _CHANNELS_A_SERVER == 0:
                guild_id = discord.add_guild()
            channel, users = discord.add_channel(guild_id), [discord.add_user(), discord.add_user()]
            is_open = number < _MATCHES
            sitting = sit(db, channel, users, 7 if is_open else 0, rng)
            for _ in range(rng.randrange(60) if is_open else 10_000):
                if not sitting.table.match.over:
                    sitting.play(random_action(sitting, rng))
            leave(sitting, shown=False)
            players = Players(discord, channel, users, rng.random(), doubles=0.02)
            (self.idle if is_open else self.finished).append(players)


async def steady(seconds: float, seed: int) -> list[Figure]:
    async with stage(engine=False) as (discord, bot):
        crowd = Crowd(discord, bot, seed)
        ready = await crowd.arrive()
        replies = await crowd.play(_RATE, seconds / 5)
        early = megabytes(bot)
        replies += await crowd.play(_RATE, seconds * 4 / 5)
        late = megabytes(bot)
        carried = 0
        for rate in range(_RATE, _RAMP_LIMIT, _RAMP_STEP):
            if percentile(await crowd.play(rate, _RAMP_SECONDS), 0.99) > _SATURATED_MS:
                break
            carried = rate
    load = f"{_RATE} turns a second for {seconds:.0f} s"
    return [
        Figure(f"Start to ready with {_MATCHES:,} open matches", ready, "s", 2),
        Figure(f"{load}: median reply", percentile(replies, 0.5), "ms", 50),
        Figure(f"{load}: p99 reply", percentile(replies, 0.99), "ms", 50),
        Figure(f"{load}: slowest reply", max(replies), "ms", 1000),
        Figure(f"{load}: memory, without the engine", late, "MB", 200),
        Figure(f"{load}: memory, against a fifth of the way in", late / early, "x", 1.1),
        Figure(
            f"Turns a second before p99 passes {_SATURATED_MS} ms",
            carried,
            "/s",
            200,
            at_least=True,
        ),
    ]


async def busy(seconds: float, seed: int) -> list[Figure]:
    async with stage(engine=True) as (discord, bot):
        crowd = Crowd(discord, bot, seed)
        await crowd.arrive()
        browsing = [asyncio.create_task(crowd.browse(label)) for label in ("Report", "Replay")]
        replies = await crowd.play(_RATE, seconds)
        for task in browsing:
            task.cancel()
    what = f"{_RATE} turns a second for {seconds:.0f} s, with analyses and replays: p99"
    return [Figure(what, percentile(replies, 0.99), "ms", 100)]
