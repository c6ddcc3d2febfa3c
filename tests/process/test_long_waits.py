"""Discord tells the bot to wait for longer than any of its requests may take."""

import asyncio

import pytest

from bot.engine import Engine
from bot.model import Terms
from bot.store import match_rows
from tests import words
from tests.loopback import Fault, Players, Seating, Wait, prepare, until
from tests.loopback.entrants import Entrants
from tests.loopback.rate_limits import OLD_EDITS
from tests.loopback.world import BOT
from tests.process import audit
from tests.process.crowd import answers, come_to_rest, gather_crowd, playing, summary

SECONDS = 65 if audit.LONG else 18
long_only = pytest.mark.skipif(not audit.LONG, reason="set LONG_TESTS")


@pytest.fixture
def users(discord):
    return [discord.add_user(), discord.add_user()]


def is_tidy(channel):
    return sum(bool(message.controls) for message in channel.messages) == 1


async def accept_in_thread(discord, channel, users):
    """Returns the private answer to Accept."""
    made = await discord.slash(users[0], channel, "challenge", opponent=users[1], thread=True)
    accepted = await discord.click(users[1], made.answer, "Accept")
    return await until(lambda: accepted.answer.content, "an answer to Accept")


async def test_play_goes_on_in_a_global_wait_and_all_is_posted_once_after_it(
    discord, bot, seat, users
):
    played, late = channels = await seat(2, users)
    free = discord.add_channel()
    await bot.start()
    await until(lambda: audit.read(bot.database, audit.settled))
    discord.waits.append(wait := Wait(None, SECONDS))
    discord.faults.append(Fault("answer", "expired", late))
    await Players(discord, late, users, seed=0, taps=0).act()
    await until(lambda: wait.refused)
    assert (await Players(discord, played, users, seed=0, taps=0).act()).public
    assert "starting here" in await accept_in_thread(discord, free, users)
    assert words.called((await until(lambda: list(free.messages)[1:]))[0])
    assert len(late.messages) == 1

    await bot.hurry(lambda: all(len(each.messages) == 2 and is_tidy(each) for each in channels))
    assert await come_to_rest(discord, bot) == 0
    assert wait.refused == 1


@pytest.mark.parametrize("announced", [False, True])
async def test_a_wait_for_threads_delays_only_the_threads(discord, bot, users, announced):
    channel, cup = discord.add_channel(), Entrants(discord, discord.add_channel(), 8)
    await bot.start()
    await cup.sign_up("knockout")
    discord.waits.append(wait := Wait("thread", SECONDS, allows=2, announced=announced))
    await cup.start()
    await until(lambda: len(cup.channel.messages) == 6, "the round and its four pairings")
    await until(lambda: sum(bool(thread.messages) for thread in cup.threads) == 2)

    assert "starting here" in await accept_in_thread(discord, channel, users)
    assert words.called((await until(lambda: list(channel.messages)[1:]))[0])
    others = [discord.add_user(), discord.add_user()]
    assert "still open" in await accept_in_thread(discord, channel, others)
    refused = wait.refused
    assert refused == (1 if announced else 2), "each channel is told once at most"

    await bot.hurry(lambda: [len(thread.messages) for thread in cup.threads] == [1] * 4)
    assert (len(cup.channel.messages), wait.refused) == (6, refused)


@pytest.mark.parametrize("seconds", [pytest.param(6, marks=long_only), SECONDS])
async def test_old_messages_are_edited_once_their_wait_is_over(discord, bot, seat, users, seconds):
    (channel,) = await seat(1, users)
    await bot.start()
    await until(lambda: audit.read(bot.database, audit.settled))
    discord.waits.append(wait := Wait("edit", seconds, OLD_EDITS))
    players = Players(discord, channel, users, seed=0, taps=0, doubles=0)
    while len(channel.messages) < 4:
        await players.act()
    await bot.hurry(lambda: is_tidy(channel))
    assert wait.refused == 1


async def test_resume_in_a_wait_leaves_the_match_in_its_thread(discord, bot, users):
    thread = discord.add_private_thread(parent := discord.add_channel(), users)
    discord.guilds[parent.guild_id].remove(thread)  # not cached, as if archived
    await prepare(bot.database, [Seating(thread, users, turns=2)])
    await bot.start()
    await until(lambda: audit.read(bot.database, audit.settled))
    discord.faults.append(Fault("post", 429, thread, wait=20))
    resumed = await discord.slash(users[0], parent, "resume")
    assert "try again" in await until(lambda: resumed.answer.content)
    assert audit.read(bot.database, match_rows.in_channel, thread.id)


@long_only
@pytest.mark.skipif(not Engine().available, reason="needs the engine extra")
async def test_the_computer_plays_on_in_a_global_wait(discord, bot, users):
    channel, terms = discord.add_channel(), Terms(level=1, rated=False)
    await prepare(bot.database, [Seating(channel, [users[0], BOT], terms, 2)])
    await bot.start()
    await until(lambda: audit.read(bot.database, audit.settled))
    discord.waits.append(wait := Wait(None, 600))
    player = Players(discord, channel, users[:1], seed=0, taps=0, doubles=0)
    while not wait.refused:
        await player.act()
        await until(lambda: audit.read(bot.database, audit.settled), "the computer's play")


@long_only
async def test_posts_keep_their_order_through_a_wait(discord, bot):
    channel = discord.add_channel()
    await bot.start()
    discord.waits.append(wait := Wait(None, 12))
    discord.faults.append(Fault("answer", "expired", times=2))
    await discord.slash(discord.add_user("First"), channel, "challenge")
    await until(lambda: wait.refused)
    await asyncio.sleep(6)
    await discord.slash(discord.add_user("Second"), channel, "challenge")
    await until(lambda: len(channel.messages) == 2)
    assert "First" in channel.messages[0].content


@long_only
async def test_a_claim_in_a_global_wait_is_told_when_to_try_again(discord, bot, seat, users):
    (channel,) = await seat(1, users, turns=2, shown=True, late=True)
    await bot.start()
    await until(lambda: audit.read(bot.database, audit.settled))
    live = audit.read(bot.database, match_rows.in_channel, channel.id)
    waiter = users[1 - live.match.situation.to_act]
    discord.waits.append(Wait(None, 20))
    assert "Try again <t:" in (await discord.slash(waiter, channel, "claim")).answer.content
    await bot.hurry(lambda: discord.skipped >= 30)
    assert words.winner(await discord.slash(waiter, channel, "claim")) == waiter.name


@long_only
async def test_a_check_that_gives_up_during_a_short_global_wait_blocks_nothing(
    discord, bot, seat, users
):
    (channel,), other = await seat(1, users), discord.add_channel()
    await bot.start()
    await until(lambda: audit.read(bot.database, audit.settled))
    discord.waits.append(wait := Wait(None, 2.5))
    resumed = await discord.slash(users[0], channel, "resume")
    assert "try again" in await until(lambda: resumed.answer.content)
    await accept_in_thread(discord, other, users)
    await until(lambda: discord.channels[other.messages[0].id].messages, "a board in the thread")
    assert wait.refused == 1


@long_only
@pytest.mark.parametrize("allows", range(4))
async def test_a_global_wait_at_each_step_of_the_login(discord, bot, seat, allows):
    (channel,) = await seat(1)
    discord.waits.append(wait := Wait(None, SECONDS, allows=allows))
    await bot.launch()
    await until(lambda: wait.refused)
    await bot.hurry(lambda: channel.messages and discord.commands)


@long_only
async def test_a_crowd_plays_through_global_waits(discord, bot):
    crowd = await gather_crowd(discord, bot, 16, 2)
    await bot.start()
    async with playing(crowd):
        for seconds in (0.5, 2.5, 12, 20, SECONDS):
            discord.waits.append(wait := Wait(None, seconds))
            await until(lambda wait=wait: wait.refused)
            await answers(discord, 200)
            edits = discord.requests["edit"]
            await bot.hurry(lambda edits=edits: discord.requests["edit"] > edits + 10)
    repeats = await come_to_rest(discord, bot)
    refused = sum(wait.refused for wait in discord.waits)
    print(f"{refused} requests refused: {summary(bot)}, {repeats} plays repeated")
