"""What keeps a player from moving, on the real process: each must cost them no time."""

import asyncio
import signal
from datetime import UTC, datetime

import pytest

from bot.engine import Engine
from bot.model import Terms, TimeControl
from bot.store import match_rows
from tests import words
from tests.loopback import Fault, Players, Seating, prepare, until
from tests.process import audit


@pytest.fixture
def users(discord):
    return [discord.add_user(), discord.add_user()]


async def begin(bot, channel, users, turns=2, **how):
    """Returns the player to act, and the one who waits."""
    (live,) = await prepare(
        bot.database, [Seating(channel, users, Terms(time=TimeControl(300)), turns, **how)]
    )
    await bot.start()
    await until(lambda: audit.read(bot.database, audit.settled))
    seat = live.match.situation.to_act
    return users[seat], users[1 - seat]


@pytest.mark.parametrize(("let_back_in", "known"), [(False, True), (True, True), (False, False)])
async def test_a_player_removed_from_a_private_thread(discord, bot, users, let_back_in, known):
    parent = discord.add_channel()
    thread = discord.add_private_thread(parent, users)
    if not known:  # Discord lists only the private threads that the bot is in
        discord.guilds[parent.guild_id].remove(thread)
    mover, waiter = await begin(bot, thread, users, late=True)
    del thread.members[mover.id]
    if let_back_in:
        thread.members[mover.id] = datetime.now(UTC).isoformat()
    assert words.refused(await discord.slash(waiter, thread, "claim"), "locked out")
    if known and not let_back_in:
        await discord.slash(mover, parent, "resume")
        await until(lambda: parent.messages)
        assert words.refused(await discord.slash(waiter, parent, "claim"), "in time")


async def test_a_player_shut_out_of_the_only_channel_that_the_bot_can_see(discord, bot, users):
    channel = discord.add_channel()
    discord.hide(discord.add_channel())
    mover, waiter = await begin(bot, channel, users, late=True)
    discord.shut_out(channel, mover)
    assert words.refused(await discord.slash(waiter, channel, "claim"), "locked out")


@pytest.mark.skipif(not Engine().available, reason="needs the engine extra")
async def test_in_its_own_dm_the_bot_can_post_a_turn_whose_answer_was_lost(discord, bot, users):
    channel = discord.add_own_dm()
    await bot.start()
    made = await discord.slash(users[0], channel, "challenge", level=1)
    discord.faults.append(Fault("answer", "expired"))
    await discord.click(users[0], made.answer, "Start")
    await until(lambda: discord.requests["post"], "the first board")


async def test_a_locked_thread(discord, bot, users):
    parent = discord.add_channel()
    thread = discord.add_private_thread(parent, users)
    mover, waiter = await begin(bot, thread, users)
    discord.lock(thread)
    await until(lambda: audit.read(bot.database, audit.outbox_in, thread).channel_lost)
    await discord.slash(waiter, parent, "resume")
    assert words.called((await until(lambda: parent.messages))[-1])[0] == mover.id


async def test_a_frozen_process(discord, bot, users):
    channel = discord.add_channel()
    _, waiter = await begin(bot, channel, users)
    bot.process.send_signal(signal.SIGUSR2)  # six minutes pass at a stroke
    await until(lambda: words.says(channel.messages[-1], "outage"))
    assert words.refused(await discord.slash(waiter, channel, "claim"), "in time")
    assert words.deadline(channel.messages[-1]) > datetime.now(UTC).timestamp() + 86_000


async def test_an_unavailable_server(discord, bot, users):
    channel = discord.add_channel()
    await begin(bot, channel, users)

    def clock():
        return audit.read(bot.database, match_rows.in_channel, channel.id).clock

    discord.set_outage(channel.guild_id, True)
    await until(lambda: clock().deadline is None)
    await until(lambda: audit.read(bot.database, audit.failures_in, channel))
    assert len(channel.messages) == 1
    discord.set_outage(channel.guild_id, False)
    await until(lambda: clock().deadline)
    assert words.says(channel.messages[-1], "outage")


@pytest.mark.parametrize("spoilt", [False, True])
async def test_a_slow_upload_is_acknowledged_in_time_and_shown_once(discord, bot, users, spoilt):
    channels = [discord.add_channel() for _ in range(3)]
    await prepare(bot.database, [Seating(channel, users) for channel in channels])
    await bot.start()
    await until(lambda: audit.read(bot.database, audit.settled))
    boards = [channel.messages[-1] for channel in channels]
    movers = [next(u for u in users if u.id == words.called(board)[0]) for board in boards]
    play = (await discord.autocomplete(movers[2], channels[2], "move", play="")).choices[0]
    discord.faults += [Fault("answer", asyncio.Event(), channel) for channel in channels]
    if spoilt:  # the acknowledgement arrives, and its retry is told that there is an answer
        discord.faults += [Fault("answer", 500, channel, arrived=True) for channel in channels]
    step = next(control for control in boards[0].controls if "→" in control.get("label", ""))
    sent = [
        discord.click(movers[0], boards[0], step),
        Players(discord, channels[1], users, seed=0, taps=0).act(),
        discord.slash(movers[2], channels[2], "move", play=play),
    ]
    assert all([(await interaction).seconds for interaction in sent])
    await until(lambda: "so far" in boards[0].content)
    await until(lambda: all(words.plays(channel.messages[-1]) for channel in channels[1:]))
    assert [len(channel.messages) for channel in channels] == [1, 2, 2]
    assert discord.requests["post"] == len(channels), "each went as a follow-up"


async def test_a_reply_on_its_way_is_not_counted_as_a_failed_attempt(discord, bot, users):
    slow, lost = channels = [discord.add_channel() for _ in range(2)]
    await prepare(bot.database, [Seating(channel, users) for channel in channels])
    await bot.start()
    await until(lambda: audit.read(bot.database, audit.settled))
    discord.faults += [held := Fault("answer", asyncio.Event(), slow)]
    discord.faults += [Fault("answer", "expired", lost)]
    Players(discord, slow, users, seed=0, taps=0).act()
    await until(lambda: held.struck)
    Players(discord, lost, users, seed=0, taps=0).act()
    await until(lambda: len(lost.messages) == 2)
    assert audit.read(bot.database, audit.failures_in, slow) == 0


async def test_a_board_that_a_late_edit_set_back_is_mended_by_any_tap(discord, bot, users):
    channel = discord.add_channel()
    mover, waiter = await begin(bot, channel, users, turns=0)  # so that any roll leaves a choice
    play = (await discord.autocomplete(mover, channel, "move", play="")).choices[0]
    board = (await discord.slash(mover, channel, "move", play=play)).answer
    discord.faults.append(held := Fault("answer", late := asyncio.Event()))
    asking = discord.click(waiter, board, "Double")
    await until(lambda: held.struck)
    await discord.click(waiter, board, "Roll")
    await until(lambda: audit.read(bot.database, audit.settled))
    late.set()
    await asking
    (yes,) = (control for control in board.controls if control["label"].startswith("Yes"))
    await discord.click(waiter, board, yes)
    assert yes not in board.controls
    assert "your move with" in board.content


async def test_a_post_that_hangs_is_given_up_and_tried_again(discord, bot, users):
    channel = discord.add_channel()
    discord.faults.append(Fault("post", asyncio.Event()))
    await prepare(bot.database, [Seating(channel, users)])
    await bot.start()
    await bot.hurry(lambda: channel.messages)
    assert any("TimeoutError" in line for line in bot.log)


async def test_a_rejected_sync_is_logged_with_its_reason(discord, bot):
    discord.faults.append(Fault("sync", 400))
    await bot.start()
    await until(lambda: any("slash commands" in line and "Injected" in line for line in bot.log))
