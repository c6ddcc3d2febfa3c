"""One turn through the real process: its cost, the worst roll, and the end of a long match."""

import asyncio
from collections.abc import Iterator
from random import Random
from statistics import median

from msgspec.structs import replace

from benchmarks.figures import Figure
from benchmarks.stage import cpu_seconds, milliseconds, stage
from bot.formats import read_position
from bot.model import Terms
from bot.rules import write_steps
from bot.store import Db, settings_rows
from tests.loopback import Discord, Players
from tests.loopback.seating import begin, leave, random_action, write
from tests.loopback.world import Channel, User
from tests.samples import cases

_TURNS, _LONG_MATCHES, _RESTARTS = 400, 20, 5


async def cost(gnubg_export: float, seed: int) -> list[Figure]:
    """CPU from a play's interaction to its reply. The other figure adds all that follows it."""
    async with stage(engine=False) as (discord, bot):
        channel, users = discord.add_channel(), [discord.add_user(), discord.add_user()]
        await bot.start()
        await discord.slash(users[0], channel, "challenge", opponent=users[1], length=25)
        players = Players(discord, channel, users, seed, doubles=0, rematch=True)
        to_reply, in_all = [], []
        while len(to_reply) < _TURNS:
            before = cpu_seconds(bot)
            interaction = await players.act()
            replied = cpu_seconds(bot)
            await asyncio.sleep(0.03)
            if "values" in interaction.data:
                to_reply.append(replied - before)
                in_all.append(cpu_seconds(bot) - before)
    share = 1000 * gnubg_export / 6
    return [
        Figure(
            "A turn, to its reply: median CPU (1/6 of gnubg's export)",
            1000 * median(to_reply),
            "ms",
            share,
        ),
        Figure(
            "A turn, with noting and the old message's edit: median CPU (100 a second a core)",
            1000 * median(in_all),
            "ms",
            10,
        ),
    ]


async def worst_roll() -> list[Figure]:
    case = max(cases("legal-plays"), key=lambda case: len(case["plays"]))

    def seat(db: Db) -> None:
        change = begin(db, channel, users, Terms(0), Random(0))
        live, position = change.live, read_position(case["position"]).position
        now = replace(live.match.situation, position=position, dice=tuple(case["dice"]), turn=0)
        live.match = replace(live.match, situation=now)
        change.outbox.events = [replace(change.outbox.events[-1], match=live.match)]
        leave(change)

    async with stage(engine=False) as (discord, bot):
        channel, users = discord.add_channel(), [discord.add_user(), discord.add_user()]
        await write(bot.database, seat)
        await bot.start()
        play, user = max(case["plays"], key=len), users[0]
        typing = [
            await milliseconds(discord.autocomplete(user, channel, "move", play=play[:end]))
            for end in range(len(play) + 1)
        ]
        tapping = []
        for step in range(12):
            tapping.append(await milliseconds(discord.slash(user, channel, "board")))
            board = channel.messages[-1]
            while taps := [
                control for control in board.controls if "→" in control.get("label", "")
            ]:
                tapping.append(
                    await milliseconds(discord.click(user, board, taps[step % len(taps)]))
                )
    roll = f"the worst roll ({len(case['plays'])} plays): slowest"
    return [
        Figure(f"Autocomplete on {roll}", max(typing), "ms", 30),
        Figure(f"Tap controls on {roll}", max(tapping), "ms", 30),
    ]


async def long_match(seed: int) -> list[Figure]:
    rng = Random(seed)

    def seat(db: Db, discord: Discord, to_the_end: bool) -> Iterator[tuple[User, Channel, str]]:
        for _ in range(_LONG_MATCHES + _RESTARTS):
            channel, users = discord.add_channel(), [discord.add_user(), discord.add_user()]
            for user in users:  # or the last play, which is usually forced, would make itself
                settings_rows.change_player(db, user.id, auto_play=False)
            change = begin(db, channel, users, Terms(25), rng)
            action = random_action(change, rng)
            while to_the_end and not change.live.match.after(action).over:
                change.apply(action)
                action = random_action(change, rng)
            now = leave(change).match.situation
            yield users[now.turn], channel, write_steps(action.steps)

    async with stage(engine=False) as (discord, bot):
        first, last = await write(
            bot.database, lambda db: [list(seat(db, discord, end)) for end in (False, True)]
        )

        async def move(turns: list[tuple[User, Channel, str]], restart: bool) -> float:
            if restart:
                await bot.stop()
                await bot.start()
            user, channel, play = turns.pop()
            await asyncio.sleep(0.03)
            return await milliseconds(discord.slash(user, channel, "move", play=play))

        await bot.start()
        warm = [(await move(first, False), await move(last, False)) for _ in range(_LONG_MATCHES)]
        cold = [(await move(first, True), await move(last, True)) for _ in range(_RESTARTS)]
    (warm_first, warm_last), (cold_first, cold_last) = (
        map(median, zip(*t, strict=True)) for t in (warm, cold)
    )
    what = "Last turn of a 25-point match against the first"
    return [
        Figure(what, warm_last / warm_first, "x", 2),
        Figure(f"{what}, after a restart", cold_last / cold_first, "x", 2),
    ]
