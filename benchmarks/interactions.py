"""Every command, button, menu and autocomplete, timed to its answer on the real process."""

import asyncio
from collections import defaultdict
from random import Random
from statistics import median
from time import perf_counter
from unittest.mock import patch

from discord import Permissions
from msgspec.structs import replace

from benchmarks.figures import Figure
from benchmarks.stage import milliseconds, stage
from bot.formats import read_match, write_mat
from bot.model import Terms
from cogs import COGS
from tests.loopback import Discord, Players, Seating, prepare, until, world
from tests.loopback.world import Channel, Interaction, Message, User
from tests.samples import DATA

_ROUNDS = 3
_FINISHED_WITHIN = {
    "/hint": 1000,
    "analyse": 1000,
    "report": 1000,
    "replay": 3000,
    "/analyse": 5000,
}


class Tour:
    """Two players and a watcher who use everything once. `times` gathers milliseconds by name."""

    def __init__(self, discord: Discord, channel: Channel, users: list[User], times: dict) -> None:
        self.discord, self.channel, self.users, self.times = discord, channel, users, times
        self.watcher = discord.add_user()

    @property
    def board(self) -> Message:
        return next(message for message in reversed(self.channel.messages) if message.controls)

    @property
    def mover(self) -> User:
        return next(user for user in self.users if f"<@{user.id}>" in self.board.content)

    @property
    def waiter(self) -> User:
        return next(user for user in self.users if user is not self.mover)

    async def time(self, interaction: Interaction) -> Message:
        data = interaction.data
        name = data["custom_id"].split(":")[0] if "custom_id" in data else f"/{data['name']}"
        name += " autocomplete" * (interaction.type == world.AUTOCOMPLETE)
        self.times[name].append(await milliseconds(interaction))
        if name in _FINISHED_WITHIN:
            await until(lambda: interaction.answer.files, name, every=0.002)
            self.times[f"{name}, finished"].append(1000 * (perf_counter() - interaction.sent))
        await asyncio.sleep(0.05)  # for any messages that follow the answer
        return interaction.answer

    async def slash(self, user: User, name: str, **options: object) -> Message:
        return await self.time(self.discord.slash(user, self.channel, name, **options))

    async def click(self, user: User, message: Message, verb: str, *values: str) -> Message:
        control = [c for c in message.controls if c["custom_id"].split(":")[0] == verb][-1]
        values = values or tuple(option["value"] for option in control.get("options", [])[:1])
        return await self.time(self.discord.click(user, message, control, *values))

    async def move(self) -> None:
        """Roll if need be, and play what autocomplete offers first."""
        user = self.mover
        await self.slash(user, "roll")
        await self.time(asked := self.discord.autocomplete(user, self.channel, "move", play=""))
        if asked.choices:
            await self.slash(user, "move", play=asked.choices[0])

    async def start(self, **terms: object) -> None:
        await self.slash(self.users[0], "challenge", opponent=self.users[1], **terms)
        await self.slash(self.users[1], "accept")

    async def whole_game(self, seed: int) -> None:
        await until(lambda: self.channel.messages and "⏰" in self.board.content, "time to run out")
        await self.click(self.mover, self.board, "claim")  # the message calls on the one who waits
        await self.click(self.users[0], self.board, "rematch")
        players = Players(self.discord, self.channel, self.users, seed, taps=0.2, doubles=0)
        while not players.finished:
            await self.time(players.act())
        await asyncio.sleep(1)  # as a person would: the report is made in the background
        user, end = self.users[0], self.board
        for verb in ("report", "replay", "download", "verify"):
            await self.click(user, end, verb)

    async def cube_and_offers(self) -> None:
        await self.start(length=25, rated=False)
        await self.slash(self.mover, "hint")
        for by_button in (False, True):
            for answer in ("drop", "take"):  # after a take the game goes on, and the taker doubles
                while not any(control.get("label") == "Double" for control in self.board.controls):
                    await self.move()
                if by_button:
                    await self.click(
                        self.mover, await self.click(self.mover, self.board, "ask"), "double"
                    )
                    if answer == "drop":
                        await self.click(self.mover, self.board, "ask")
                    await self.click(self.mover, self.board, answer)
                else:
                    await self.slash(self.mover, "double")
                    await self.slash(self.mover, answer)
        await self.click(self.mover, await self.slash(self.mover, "resign"), "resign")
        await self.click(self.mover, self.board, "refuse")
        await self.slash(self.waiter, "claim")
        await self.slash(self.waiter, "board")
        await self.time(self.discord.autocomplete(self.mover, self.channel, "resume", match=""))
        await self.slash(self.mover, "resume")
        await self.click(self.watcher, await self.slash(self.watcher, "challenge"), "threaded")
        await self.click(self.watcher, self.board, "decline")
        await self.slash(self.watcher, "abort")
        await self.start()
        await self.slash(self.waiter, "cancel")
        await self.click(self.mover, self.board, "agree")
        await self.start()
        await self.click(self.mover, await self.slash(self.mover, "resign"), "concede")

    async def everything_else(self, seed: int) -> None:
        user = self.users[0]
        await self.slash(user, "challenge")
        await self.slash(user, "decline")
        await self.click(user, await self.slash(user, "leaderboard"), "standings")
        await self.slash(user, "stats")
        await self.click(user, await self.slash(user, "rules"), "lesson")
        await self.slash(user, "help")
        listed = await self.slash(user, "history")
        await self.click(user, listed, "record")
        # These lists are too short to have a Next button, so ask for their first page again.
        for to in (f"history:{user.id}:0", "games:0"):
            await self.time(self.discord.click(user, listed, {"custom_id": to, "type": 2}))
        await self.slash(user, "games")
        await self.click(
            user, await self.slash(user, "position", id="0PPgATDgc/ABMA:cAkTAAAAAAAA"), "analyse"
        )
        record = read_match(Random(seed).choice(sorted(DATA.glob("selfplay/*.mat"))).read_bytes())
        file = world.Upload(write_mat(replace(record, games=record.games[:1])))
        await self.click(user, await self.slash(user, "analyse", file=file), "upload")
        panel = await self.slash(user, "settings")
        for verb in ("prefer", "theme"):
            await self.click(user, panel, verb)
        server = await self.click(user, panel, "server")
        for verb in ("channels", "threads", "threads"):
            await self.click(user, server, verb)
        await self.click(user, await self.slash(user, "forget-me"), "forget")


async def figures(seed: int) -> list[Figure]:
    times: dict[str, list[float]] = defaultdict(list)
    async with stage(engine=True) as (discord, bot):
        tours = [
            Tour(discord, discord.add_channel(), [discord.add_user(), discord.add_user()], times)
            for _ in range(_ROUNDS)
        ]
        await prepare(
            bot.database,
            [Seating(tour.channel, tour.users, Terms(), late=True) for tour in tours],
            seed,
        )
        await bot.start()
        with patch.object(world, "PERMISSIONS", str(Permissions.all().value)):
            for tour in tours:
                await tour.whole_game(seed + tour.channel.id)
                await tour.cube_and_offers()
                await tour.everything_else(seed + tour.channel.id)
    verbs = {getattr(member, "verb", "") for cog in COGS for member in vars(cog).values()} - {""}
    if untimed := (verbs | {f"/{name}" for name in discord.commands}) - times.keys():
        raise SystemExit(f"Never timed: {', '.join(sorted(untimed))}")
    return [
        Figure(
            name if name.startswith("/") else f"Control: {name}",
            median(taken),
            "ms",
            _FINISHED_WITHIN[name.removesuffix(", finished")] if name.endswith("finished") else 30,
        )
        for name, taken in times.items()
    ]
