"""Tournaments through crashes and Discord's faults: no result lost, and nothing made twice."""

import asyncio
from collections import Counter
from math import inf
from random import Random

from bot.model.tournament import Format, Outcome, Status
from bot.store import tournament_rows
from bot.tournaments import pairing
from tests.loopback import Fault, until
from tests.loopback.entrants import Entrants
from tests.process import audit
from tests.process.crowd import come_to_rest, playing

SIZES = (
    {Format.KNOCKOUT: 21, Format.ROUND_ROBIN: 7, Format.SWISS: 17}
    if audit.LONG
    else {Format.SWISS: 4}
)


async def sign_up(discord, bot, sizes):
    cups = [Entrants(discord, discord.add_channel(), size) for size in sizes.values()]
    await bot.start()
    for cup, format in zip(cups, sizes, strict=True):
        await cup.sign_up(format.value)
    return cups


def stored(db, cup):
    return tournament_rows.latest_in_channel(db, cup.channel.id, 1)[0]


def check(db, cup):
    """Each pairing has one thread and one match, whose winner it records. Returns how many."""
    tournament = stored(db, cup)
    crosstable, threads = tournament.crosstable, {thread.id for thread in cup.threads}
    assert (tournament.status, crosstable.round) == (Status.FINISHED, pairing.rounds(crosstable))
    ids = [player.user_id for player in tournament.players]
    paired = [each for each in crosstable.pairings if each.outcome is not Outcome.BYE]
    recorded = Counter((ids[each.winner], ids[each.opponent_of(each.winner)]) for each in paired)
    played = Counter(
        (live.players[live.match.winner].user_id, live.players[1 - live.match.winner].user_id)
        for live in audit.matches(db)
        if live.venue.channel_id in threads and live.tournament_channel_id  # not a rematch
    )
    assert recorded == played
    assert len(threads) == len(paired)
    assert len({each.key for each in crosstable.pairings}) == len(crosstable.pairings)

    posts = [message.content for message in cup.channel.messages]
    rounds = 1 if crosstable.format is Format.KNOCKOUT else crosstable.round
    said = [sum(phrase in post for post in posts) for phrase in (" play begins", " beat ")]
    assert said == [rounds, len(paired)]
    assert len(posts) == sum(said) + 2, "beside those: the overview and the champion, once each"
    assert f"<@{ids[tournament.champion]}>" in posts[-1]
    return len(paired)


async def finish(discord, bot, cups):
    """Returns how many matches were played."""

    def done(db):
        return not any(stored(db, cup).is_open for cup in cups) and not audit.owes_posts(db)

    await bot.hurry(lambda: audit.read(bot.database, done), "the tournaments to end")
    await come_to_rest(discord, bot)
    return sum(audit.read(bot.database, check, cup) for cup in cups)


async def requests(discord, cups, more):
    """Wait for so many more, or for the end."""
    goal = discord.requests.total() + more
    await until(lambda: discord.requests.total() >= goal or all(c.has_champion for c in cups))


async def test_kill_9_loses_no_result_and_makes_no_round_or_thread_twice(discord, bot):
    discord.deadline = 3
    cups, rng, kills = await sign_up(discord, bot, SIZES), Random(0), 0
    for cup in cups:
        await cup.start()
    while not all(cup.has_champion for cup in cups) and (audit.LONG or kills < 2):
        async with playing(cups):
            await requests(discord, cups, rng.randint(1, 60))
            await bot.kill()
        kills += 1
        await bot.start()
    async with playing(cups):
        matches = await finish(discord, bot, cups)
    print(f"{kills} kills: {len(cups)} tournaments, {matches} matches")


async def test_a_crash_just_as_a_thread_or_an_invitation_arrives_repeats_neither(discord, bot):
    (cup,) = cups = await sign_up(discord, bot, {Format.KNOCKOUT: 3})
    discord.faults.append(stall := Fault("thread", asyncio.Event(), arrived=True))
    await cup.start()
    await until(lambda: stall.struck)
    await bot.kill()
    discord.faults.append(stall := Fault("post", asyncio.Event(), cup.threads[0], arrived=True))
    await bot.start()
    await until(lambda: stall.struck)
    await bot.kill()
    await bot.start()
    async with playing(cups):
        assert await finish(discord, bot, cups) == 2
    invitations = [m for m in cup.threads[0].messages if "match is open" in m.versions[0][0]]
    assert len(invitations) == 1


async def test_a_storm_of_faults_loses_no_result_and_repeats_no_post(discord, bot):
    discord.deadline = 3
    cups, rng = await sign_up(discord, bot, SIZES), Random(0)
    for cup in cups:
        await cup.start()
    mishaps = [(429, False), *((how, a) for how in (500, 503, "reset") for a in (False, True))]
    storm = [
        Fault(route, how, times=inf, arrived=arrived, chance=chance, rng=rng)
        for route, chance in {"thread": 0.06, "post": 0.03, "edit": 0.01, "answer": 0.005}.items()
        for how, arrived in mishaps
    ]
    discord.faults += storm
    async with playing(cups):
        while audit.LONG and not all(cup.has_champion for cup in cups):
            goal = discord.requests.total() + 100
            await bot.hurry(
                lambda goal=goal: (
                    discord.requests.total() > goal or all(c.has_champion for c in cups)
                )
            )
        matches = await finish(discord, bot, cups)
    faults = sum(fault.struck for fault in storm)
    assert faults
    print(f"{faults} faults: {len(cups)} tournaments, {matches} matches")
