"""Each race is run at many matches at once, its two sides sent together in either order."""

import asyncio
import time
from functools import partial
from random import Random

import pytest

from bot.rules.actions import Forfeit, Move, Roll
from bot.store import match_rows
from tests.loopback import Fault, until
from tests.process import audit
from tests.process.crowd import come_to_rest

MATCHES = 100 if audit.LONG else 4


@pytest.fixture
def users(discord):
    return [discord.add_user(), discord.add_user()]


class Spot:
    """One match, as its players find it."""

    def __init__(self, discord, bot, channel, users):
        self.discord, self.bot, self.channel = discord, bot, channel
        self.live = audit.read(bot.database, match_rows.in_channel, channel.id)
        seat = self.live.match.situation.to_act
        self.mover, self.waiter, self.board = users[seat], users[1 - seat], channel.messages[-1]
        self.menu = next((c for c in self.board.controls if "options" in c), None)

    async def some_play(self):
        typing = await self.discord.autocomplete(self.mover, self.channel, "move", play="")
        return typing.choices[0]

    def move(self, play):
        return self.discord.slash(self.mover, self.channel, "move", play=play)

    def pick(self):
        return self.discord.click(
            self.mover, self.board, self.menu, self.menu["options"][0]["value"]
        )

    def since(self, kind):
        log = audit.read(self.bot.database, match_rows.log, self.live.id, self.live.step)
        return [line.action for line in log if isinstance(line.action, kind)]


async def race(rng, *sides):
    """The answers, in the order that the sides were given."""
    sent = {side: side() for side in rng.sample(sides, len(sides))}
    answered = [await sent[side] for side in sides]
    assert all(interaction.answer for interaction in answered)
    return answered


def one_won(answered):
    return sorted(interaction.public for interaction in answered) == [False, True]


async def begin(bot):
    await bot.start()
    await until(lambda: audit.read(bot.database, audit.settled))


async def in_fours(contest, channels):
    for first in range(0, len(channels), 4):
        await asyncio.gather(*map(contest, channels[first : first + 4]))


async def test_a_double_click_or_a_button_with_its_command_acts_once(discord, bot, seat, users):
    channels, rng, raced = await seat(3 * MATCHES, users), Random(0), set()
    began = time.time()
    await begin(bot)

    async def contest(channel):
        at, twice = Spot(discord, bot, channel, users), channels.index(channel) % 2
        move = partial(at.move, await at.some_play())
        if at.menu:
            assert one_won(await race(rng, partial(at.pick), partial(at.pick) if twice else move))
            raced.add(("move", twice))
        else:
            await move()
        assert len(at.since(Move)) == 1

        at = Spot(discord, bot, channel, users)
        roll = partial(discord.click, at.mover, at.board, at.board.controls[0])
        command = partial(discord.slash, at.mover, channel, "roll")
        answered = await race(rng, roll, partial(roll) if twice else command)
        assert one_won(answered) or not twice  # a late `/roll` shows the same dice again
        assert len(at.since(Roll)) == 1

    await in_fours(contest, channels)
    assert len(raced) == 2
    assert discord.requests["edit"] <= 25 * (time.time() - began + 1), "edits took all our rate"
    await come_to_rest(discord, bot)


async def test_of_two_who_accept_one_challenge_one_plays(discord, bot, users):
    channels, rng = [discord.add_channel() for _ in range(MATCHES)], Random(0)
    await bot.start()

    async def contest(channel):
        thread = bool(channels.index(channel) % 2)
        made = await discord.slash(discord.add_user(), channel, "challenge", thread=thread)
        accept = made.answer.controls[0]
        answered = await race(rng, *(partial(discord.click, u, made.answer, accept) for u in users))
        await until(lambda: all(interaction.answer.content for interaction in answered))
        (late,) = (i.user for i in answered if "already been accepted" in i.answer.content)
        live = audit.read(
            bot.database, match_rows.in_channel, (made.answer if thread else channel).id
        )
        assert live.seat_of(late.id) is None

    await in_fours(contest, channels)
    assert await come_to_rest(discord, bot) == 0
    assert len(audit.read(bot.database, audit.matches)) == MATCHES
    assert len(discord.channels) == MATCHES + MATCHES // 2


async def test_a_late_move_or_the_claim_on_time_stands_but_never_both(discord, bot, seat, users):
    channels, rng = await seat(MATCHES, users, turns=2, late=True), Random(0)
    await begin(bot)

    async def contest(channel):
        at = Spot(discord, bot, channel, users)
        claim = partial(discord.click, at.waiter, at.board, "Claim the match")
        play, asked = await at.some_play(), discord.requests["member"]
        claimed = claim()
        if channels.index(channel) % 2:  # a claim first asks Discord about the late player
            await until(lambda: discord.requests["member"] > asked, every=0)
            await asyncio.sleep(0.5 if channel is channels[1] else rng.uniform(0, 0.005))
        moved = await at.move(play)
        await claimed
        assert one_won([moved, claimed])
        assert (bool(at.since(Move)), bool(at.since(Forfeit))) == (moved.public, claimed.public)

    for channel in channels:
        await contest(channel)
    await bot.stop()
    audit.read(bot.database, audit.check_records)
    assert {live.match.over for live in audit.read(bot.database, audit.matches)} == {True, False}


async def test_matches_that_one_player_finishes_at_once_all_count(discord, bot, seat, users):
    channels = await seat(MATCHES, users, turns=2)
    await begin(bot)

    async def contest(channel):
        menu = await discord.slash(users[0], channel, "resign")
        await together.wait()
        assert (await discord.click(users[0], menu.answer, "Concede")).public

    together = asyncio.Barrier(4)
    await in_fours(contest, channels)
    await bot.stop()
    audit.read(bot.database, audit.check_records)
    losses = audit.read(
        bot.database, lambda db: db.execute("SELECT DISTINCT losses FROM standings").fetchall()
    )
    assert sorted(losses) == [(0,), (MATCHES,)]


async def test_an_answer_that_overtakes_the_last_repeats_and_disables_nothing(
    discord, bot, seat, users
):
    """Players see a message before the bot hears that it arrived, and may act on it meanwhile."""
    (channel,) = await seat(1, users)
    await begin(bot)
    at = Spot(discord, bot, channel, users)
    play = await at.some_play()
    discord.faults.append(slow := Fault("answer", asyncio.Event(), arrived=True))
    await at.move(play)
    at = Spot(discord, bot, channel, users)
    await discord.click(at.mover, at.board, "Roll")
    slow.how.set()
    assert len(channel.messages) <= 3
    assert sum(f"`{play}`" in message.versions[0][0] for message in channel.messages) == 1

    at = Spot(discord, bot, channel, users)
    await at.move(await at.some_play())
    await until(lambda: audit.read(bot.database, audit.settled))
    at = Spot(discord, bot, channel, users)
    discord.faults.append(slow := Fault("answer", asyncio.Event(), arrived=True))
    await discord.click(at.mover, at.board, "Roll")
    await discord.slash(at.mover, channel, "roll")
    await until(lambda: audit.read(bot.database, audit.settled))
    slow.how.set()
    await come_to_rest(discord, bot)
