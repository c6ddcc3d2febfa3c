from math import inf
from random import Random

from bot.store import match_rows
from tests.loopback import Fault, Players, until
from tests.process import audit
from tests.process.crowd import answers, come_to_rest, gather_crowd, playing, summary

# What goes wrong with one turn: (route, how, whether the request took effect all the same).
MISHAPS = [
    *([("answer", how, False)] for how in (500, 503, 429, "reset", "expired")),
    *([("answer", how, True)] for how in (500, 503, "reset")),
    *([("answer", "expired", False), ("post", how, False)] for how in (500, 503, 429, "reset")),
    *([("answer", "expired", False), ("post", how, True)] for how in (500, 503, "reset")),
    [("answer", "expired", False), ("post", 400, False)],
    *([("edit", how, False)] for how in (503, "reset")),
]


async def move(discord, bot, channel, users):
    """A function that sends a legal `/move` for the player to act."""
    before = audit.read(bot.database, match_rows.in_channel, channel.id)
    user = users[before.match.situation.to_act]
    play = (await discord.autocomplete(user, channel, "move", play="")).choices[0]
    return lambda: discord.slash(user, channel, "move", play=play)


def steps(bot):
    return [live.step for live in audit.read(bot.database, audit.matches)]


async def test_a_turn_is_shown_once_whatever_befalls_its_message(discord, bot, seat):
    users = [discord.add_user(), discord.add_user()]
    *channels, closed = await seat(len(MISHAPS) + 1, users)
    await bot.start()
    await until(lambda: audit.read(bot.database, audit.settled))
    moves = [await move(discord, bot, channel, users) for channel in (*channels, closed)]
    for channel, mishap in zip(channels, MISHAPS, strict=True):
        discord.faults += [Fault(route, how, channel, arrived=a) for route, how, a in mishap]
    discord.faults.append(Fault("answer", "expired", closed))
    closed.forbidden = True
    for send in moves:
        send()

    await bot.hurry(lambda: all(fault.struck for fault in discord.faults))
    await bot.hurry(lambda: audit.read(bot.database, audit.outbox_in, closed).channel_lost)
    assert len(closed.messages) == 1
    closed.forbidden = False
    assert await come_to_rest(discord, bot) == 0
    assert steps(bot) == [2] * len(moves)
    assert [len(channel.messages) for channel in (*channels, closed)] == [2] * len(moves)


async def test_a_dropped_gateway_is_resumed_or_replaced_and_late_turns_still_go(discord, bot, seat):
    users = [discord.add_user(), discord.add_user()]
    first, second = await seat(2, users)
    await bot.start()
    await until(lambda: audit.read(bot.database, audit.settled))

    send = await move(discord, bot, first, users)
    discord.faults.append(Fault("answer", "expired"))
    discord.gateway.drop()
    send()  # it waits in the session, for the bot to resume
    await until(lambda: len(first.messages) == 2, "the turn to be posted")
    assert (discord.gateway.resumes, len(discord.gateway.identified)) == (1, 1)

    discord.gateway.drop(resumable=False)
    await bot.hurry(lambda: discord.gateway.sessions)
    discord.faults.append(lost := Fault("answer", "expired"))
    await discord.autocomplete(users[0], second, "move", play="")  # and no traceback is logged
    assert lost.struck
    assert (await Players(discord, second, users, seed=0).act()).public
    assert await come_to_rest(discord, bot) == 0


async def test_a_rate_limit_on_the_commands_does_not_hold_up_the_games(discord, bot, seat):
    (channel,) = await seat(1)
    discord.faults.append(limit := Fault("sync", 429, wait=86_400))
    await bot.launch()
    await until(lambda: limit.struck)
    await bot.hurry(lambda: channel.messages)


async def test_play_goes_on_through_a_storm_of_faults(discord, bot):
    discord.deadline = 3
    crowd = await gather_crowd(discord, bot, *((16, 2) if audit.LONG else (6, 0)))
    rng, rounds = Random(0), 8 if audit.LONG else 1
    await bot.start()
    storm = [
        Fault(route, how, times=inf, arrived=arrived, chance=0.01, rng=rng)
        for route in ("answer", "follow_up", "original", "post", "edit")
        for how, arrived in [(429, False), *((h, a) for h in (500, 503, "reset") for a in (0, 1))]
    ] + [Fault("answer", "expired", times=inf, chance=0.03, rng=rng)]
    discord.faults += storm
    async with playing(crowd):
        for _ in range(rounds):
            closed = rng.choice(crowd).channel
            closed.forbidden = True
            await answers(discord, 250 if audit.LONG else 30)
            closed.forbidden = False
            discord.gateway.drop()
    discord.faults.clear()
    repeats = await come_to_rest(discord, bot)
    faults = sum(fault.struck for fault in storm)
    print(f"{faults} faults, {rounds} drops: {summary(bot)}, {repeats} plays repeated")
