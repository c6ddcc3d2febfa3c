"""Matches where the bot can only reply: a friend's DM, or a server that does not have it."""

import asyncio
from random import Random

import pytest

from bot.engine import Engine
from bot.model import DAY
from bot.store import erasure, match_rows
from tests import words
from tests.loopback import Fault, Players, until
from tests.loopback.seating import arrange, write
from tests.process import audit
from tests.process.crowd import answers, come_to_rest, playing, summary
from tests.simulated import names


@pytest.fixture
def friends(discord):
    """Only the first has installed the app."""
    return [discord.add_user("Ann"), discord.add_user("Bo")]


@pytest.fixture(autouse=True)
def _keeps_to_the_limits(discord):
    yield
    assert not discord.errors
    assert not {"post", "edit"} & discord.requests.keys()


async def begin(discord, bot, friends, channel, **terms):
    await bot.start()
    made = await discord.slash(friends[0], channel, "challenge", opponent=friends[1], **terms)
    return await discord.click(friends[1], made.answer, "Accept")


async def from_more(discord, user, channel, label):
    menu = await discord.click(user, channel.messages[-1], "More")
    return await discord.click(user, menu.answer, label)


@pytest.mark.parametrize("in_server", [False, True])
async def test_whole_matches_by_buttons_keep_a_running_score(discord, bot, friends, in_server):
    discord.clickers_may_edit = False  # each message is young enough for the token that posted it
    channel = discord.add_visited_channel(friends[0], in_server)
    await begin(discord, bot, friends, channel, length=2)
    await Players(discord, channel, friends, seed=1, doubles=0.3).play()
    first = words.winner(channel.messages[-1])
    await bot.hurry(lambda: sum(bool(message.controls) for message in channel.messages) == 1)
    end = channel.messages[-1]
    assert (await discord.click(friends[1], end, "Download")).answer.files

    asked = await discord.click(friends[1], end, "Rematch")
    assert "unrated" in asked.answer.content
    await discord.click(friends[0], asked.answer, "Accept")
    await from_more(discord, friends[1], channel, "Offer to cancel")
    await discord.click(friends[0], channel.messages[-1], "Refuse")
    await from_more(discord, friends[1], channel, "Concede")
    score = "Bo 0, Ann 2" if first == "Ann" else "Bo 1, Ann 1"
    assert f"Wins between you so far: {score}" in words.text(channel.messages[-1])

    erasing = await discord.slash(friends[0], channel, "forget-me")
    await discord.click(friends[0], erasing.answer, "Erase me")
    assert await bot.stop() == 0
    await write(bot.database, erasure.record_servers, [], 0)
    await write(bot.database, erasure.erase_expired, 100 * DAY)
    assert [set(names(live)) for live in audit.read(bot.database, audit.matches)] == [
        {"Bo", ""}
    ] * 2
    audit.read(bot.database, audit.check_records)


async def test_kill_9_loses_nothing_though_only_a_tap_can_bring_a_turn(discord, bot, friends):
    discord.deadline, rng, crowd = 3, Random(0), []
    await bot.start()
    for seed in range(6 if audit.LONG else 2):
        channel = discord.add_visited_channel(friends[0], seed % 2 == 1)
        made = await discord.slash(friends[0], channel, "challenge", opponent=friends[1])
        await discord.click(friends[1], made.answer, "Accept")
        crowd.append(Players(discord, channel, friends, seed, doubles=0.25, rematch=True))
    kills = 50 if audit.LONG else 1
    for _ in range(kills):
        async with playing(crowd):
            await answers(discord, rng.randint(1, 50))
            await asyncio.sleep(rng.uniform(0, 0.02))
            await bot.kill()
        await bot.start()
    for players in crowd:
        players.rematch = False
    await asyncio.gather(*(players.play() for players in crowd))
    repeats = await come_to_rest(discord, bot)
    print(f"{kills} kills: {summary(bot)}, {repeats} plays repeated")
    discord.errors.clear()  # tokens that ran out while the bot was down


async def test_a_long_run_of_forced_turns_fits_one_interaction(discord, bot, friends):
    channel = discord.add_visited_channel(friends[0])
    await begin(discord, bot, friends, channel, cube=False)
    await bot.stop()
    await write(bot.database, arrange, channel, ({1: 14, 3: 1}, {1: 15}), (2, 1))
    await bot.start()
    before = len(channel.messages)
    await discord.slash(friends[0], channel, "move", play="3/off")
    await until(lambda: words.winner(channel.messages[-1]))
    assert len(channel.messages) - before == 4
    assert min(audit.read(bot.database, audit.matches)[0].match.turns) >= 3


async def test_a_turn_whose_reply_was_lost_comes_with_the_next_tap(discord, bot, friends):
    channel = discord.add_visited_channel(friends[0])
    board = (await begin(discord, bot, friends, channel)).answer
    await until(lambda: audit.read(bot.database, audit.settled))
    await bot.stop()
    await bot.start()
    players = Players(discord, channel, friends, seed=0, taps=0)
    discord.faults.append(Fault("answer", "expired"))
    await players.act(board)
    await until(lambda: any("not shown" in line for line in bot.log))
    discord.errors.clear()
    assert channel.messages[-1] is board
    again = await until(lambda: players.act(board))
    assert len(words.plays((await again).answer)) == 1


async def test_a_first_board_lost_in_a_crash_comes_with_another_tap_on_accept(
    discord, bot, friends
):
    channel = discord.add_visited_channel(friends[0])
    await bot.start()
    made = await discord.slash(friends[0], channel, "challenge", opponent=friends[1])
    discord.faults.append(held := Fault("answer", asyncio.Event()))
    discord.click(friends[1], made.answer, "Accept")
    await until(lambda: held.struck)
    await bot.kill()
    await bot.start()
    again = await discord.click(friends[1], made.answer, "Accept")
    assert again.public
    assert words.called(again.answer)


async def test_no_reminder_is_sent_and_a_late_player_is_claimed_by_buttons(discord, bot, friends):
    channel = discord.add_visited_channel(friends[0])
    board = (await begin(discord, bot, friends, channel, time=300)).answer
    await until(lambda: audit.read(bot.database, audit.settled))
    await bot.stop()
    await write(bot.database, lambda db: db.execute("UPDATE matches SET deadline = -1, due = -1"))
    await bot.start()
    await until(lambda: audit.read(bot.database, match_rows.in_channel, channel.id).clock.stage)
    assert channel.messages[-1] is board
    (waiting,) = (user for user in friends if user.id != words.called(board)[0])
    claimed = await from_more(discord, waiting, channel, "Claim the match")
    assert words.winner(claimed) == waiting.name


async def test_a_late_accept_asks_the_challenger_by_its_own_reply(discord, bot, friends):
    (ann, bo), channel = friends, discord.add_visited_channel(friends[0])
    await bot.start()
    made = (await discord.slash(ann, channel, "challenge", opponent=bo, time=300)).answer
    await until(lambda: audit.read(bot.database, audit.settled))
    older = "json_set(snapshot, '$.made_at', json_extract(snapshot, '$.made_at') - 3600)"
    await write(bot.database, lambda db: db.execute(f"UPDATE challenges SET snapshot = {older}"))
    asking = (await discord.click(bo, made, "Accept")).answer
    assert words.called(asking)[0] == ann.id
    await bot.hurry(lambda: not made.controls)
    assert words.called((await discord.click(ann, asking, "Accept")).answer)[1]


@pytest.mark.skipif(not Engine().available, reason="needs the engine extra")
async def test_the_computer_plays_by_follow_ups(discord, bot, friends):
    channel = discord.add_visited_channel(friends[0])
    await bot.start()
    await discord.slash(friends[0], channel, "challenge", level=1, length=1)
    players = Players(discord, channel, friends[:1], seed=0)
    await players.play()
    assert words.winner(channel.messages[-1])


async def test_with_user_installs_switched_off_the_commands_still_sync(discord, bot):
    discord.application = {
        "integration_types_config": {"0": {}},
        "bot_require_code_grant": True,
        "interactions_endpoint_url": "https://example.org/",
    }
    await bot.start()
    assert discord.commands["challenge"]["integration_types"] == [0]
    for remedy in ("tick User Install", "Requires OAuth2 Code Grant", "Interactions Endpoint URL"):
        assert sum(remedy in line for line in bot.out) == 1


async def test_a_failed_reply_or_follow_up_is_sent_again_while_its_token_lasts(
    discord, bot, friends
):
    channel = discord.add_visited_channel(friends[0])
    await bot.start()
    discord.faults.append(Fault("answer", "reset"))
    await discord.slash(friends[0], channel, "challenge", opponent=friends[1])
    await until(lambda: channel.messages)
    discord.faults += [Fault("answer", "reset"), Fault("follow_up", "reset", times=2)]
    await discord.click(friends[1], channel.messages[0], "Accept")
    await bot.hurry(lambda: len(channel.messages) == 2)
    assert words.called(channel.messages[1])[1]
    del discord.errors["original", 10015]  # the bot asked whether its answers had arrived


async def test_either_player_can_bring_back_a_deleted_board(discord, bot, friends):
    channel = discord.add_visited_channel(friends[0])
    board = (await begin(discord, bot, friends, channel)).answer
    for _ in friends:
        again = await discord.slash(friends[0], channel, "board")
        assert (again.public, words.called(again)) == (True, words.called(board))
        board = (await Players(discord, channel, friends, seed=0, taps=0).act()).answer


async def test_a_tap_shrinks_its_own_message_though_no_older_token_is_left(discord, bot, friends):
    channel = discord.add_visited_channel(friends[0])
    await begin(discord, bot, friends, channel, cube=False)
    await bot.stop()
    await bot.start()
    old = channel.messages[-1]
    await Players(discord, channel, friends, seed=0, taps=0).act()
    await until(lambda: not old.controls)
