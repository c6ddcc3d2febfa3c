from io import BytesIO
from random import Random

import pytest
from PIL import Image

from bot.rules import Cube, Match, Step
from bot.store import match_rows, settings_rows
from tests import club_words, words
from tests.simulated import controls, labels, options, pick, refusal

CLOSED_BOARD = dict.fromkeys(range(1, 7), 2)


async def test_a_move_is_one_reply_with_a_board_that_pings_the_other_player(club):
    await club.start()
    before, requests = club.last(), len(club.env.http_requests)
    result = await club.white.slash(club.channel, "move", play="8-5, 6-5")
    message = result.response
    assert words.turns(message) == [("White", "3-1", "8/5 6/5")]
    assert club.white.mention not in message.content
    assert club.pinged() == [club.black.id]
    assert labels(message) == ["Roll", "Double", "Keep rolling"]
    assert [request.method for request in club.env.http_requests[requests:]] == ["POST", "PATCH"]
    old = next(old for old in club.channel.history() if old.id == before.id)
    assert (old.content, old.components) == (before.content.splitlines()[1], [])
    (board,) = message.attachments
    assert Image.open(BytesIO(await board.read())).width >= 1100
    assert "Black" in board.description


async def test_refusals_are_private_name_the_cause_and_change_nothing(club):
    assert words.refused(await club.white.slash(club.channel, "roll"), "no game")
    await club.start((5, 3))
    before, live = await club.live(), club.last()
    for player, command, given, cause in (
        (club.black, "roll", {}, "not your turn"),
        (club.black, "move", {"play": "13/8 13/10"}, "not your turn"),
        (club.watcher, "move", {"play": "13/8 13/10"}, "not playing"),
        (club.white, "move", {"play": "24/19 13/10"}, "19 point is blocked"),
        (club.white, "move", {"play": "@everyone"}, "not a move"),
        (club.white, "double", {}, "before you roll"),
        (club.white, "take", {}, "no double"),
        (club.white, "claim", {}, "your turn"),
    ):
        assert cause in refusal(await player.slash(club.channel, command, **given))
    assert words.refused(await club.black.click(live, label="13→8"), "not your turn")
    assert await club.live() == before


async def test_an_old_button_cannot_act_twice(club):
    await club.start()
    await club.white.slash(club.channel, "move", play="8/5 6/5")
    old = club.last()
    club.env.inject_error("PATCH", "/channels/*", status=403, code=50013, times=None)
    await club.black.slash(club.channel, "roll")
    assert words.refused(await club.black.click(old, label="Roll"), "stale")


async def test_the_roll_button_edits_in_place_and_slash_roll_reshows(club):
    await club.start()
    await club.white.slash(club.channel, "move", play="8/5 6/5")
    live = club.last()
    club.script.append((6, 5))
    await club.black.click(live, label="Roll")
    assert club.last().id == live.id
    assert words.plays(club.last()) == ["8/5 6/5"]
    assert words.called(club.last())[1] == "6-5"
    await club.black.slash(club.channel, "roll")
    assert club.last().id != live.id
    assert words.called(club.last())[1] == "6-5"


async def test_autocomplete_lists_the_legal_plays_for_the_mover_alone(club):
    await club.start()

    async def offered(player, typed):
        choices = await player.autocomplete(club.channel, "move", "play", typed)
        assert all(choice["name"] == choice["value"] for choice in choices)
        return [choice["value"] for choice in choices]

    assert len(await offered(club.white, "")) == 16
    assert await offered(club.white, "6-5 8") == ["8/5 6/5"]
    assert await offered(club.black, "") == await offered(club.watcher, "") == []


async def test_a_roll_that_cannot_be_played_passes_by_itself(club):
    await club.start()
    await club.arrange(({25: 1, 8: 2}, {**CLOSED_BOARD, 13: 3}))
    club.script.append((6, 2))
    await club.white.click(club.last(), label="Roll")
    assert words.turns(club.last()) == [("White", "6-2", "")]
    assert club.pinged() == [club.black.id]


async def test_each_forced_play_is_made_and_gets_its_own_picture(club):
    await club.start(length=1)
    await club.arrange(({2: 5}, {1: 4, 6: 2}), dice=(6, 5))
    club.script.extend([(6, 6), (4, 3), (2, 1)])
    result = await club.white.slash(club.channel, "move", play="2/off(2)")
    told = [result.response, *result.followups]
    assert [message.content.count("only play") for message in told] == [0, 1, 1, 1]
    assert [bool(message.components) for message in told] == [False, False, False, True]
    assert len({await message.attachments[0].read() for message in told}) == 4
    assert words.winner(told[-1]) == "Black"


async def test_automatic_play_can_be_turned_off(club):
    await club.database.write(
        settings_rows.change_player, club.black.id, auto_roll=False, auto_play=False
    )
    await club.start(length=1)
    await club.arrange(({2: 5}, {1: 5}), dice=(6, 5))
    await club.white.slash(club.channel, "move", play="2/off(2)")
    assert labels(club.last()) == ["Roll"]
    club.script.append((4, 3))
    await club.black.click(club.last(), label="Roll")
    assert list(options(club.last())) == ["1/off(2)"]


async def test_tapping_previews_undoes_survives_a_restart_and_confirms(club):
    await club.start()
    live = club.last()
    pictures = {await live.attachments[0].read()}
    for label in ("13→10", "Undo", "8→5"):
        await club.white.click(club.last(), label=label)
        pictures.add(await club.last().attachments[0].read())
    assert (club.last().id, len(pictures)) == (live.id, 3)
    assert "Confirm" not in labels(club.last())
    await club.restart()
    await club.white.click(club.last(), label="6→5")
    assert labels(club.last()) == ["Confirm", "Undo"]
    await club.white.click(club.last(), label="Confirm")
    assert set((await club.live()).match.last_turn.steps) == {Step(8, 5), Step(6, 5)}


@pytest.mark.parametrize("confirm", [False, True])
async def test_a_menu_pick_plays_at_once_unless_the_player_wants_to_confirm(club, confirm):
    await club.database.write(settings_rows.change_player, club.white.id, confirm_menu=confirm)
    await club.start()
    await club.white.select(club.last(), [options(club.last())["8/5 6/5"]])
    assert ("Confirm" in labels(club.last())) == confirm
    assert (await club.live()).match.turns == (0 if confirm else 1, 0)


async def test_the_double_and_drop_buttons_ask_once_more(club):
    await club.start(length=7)
    await club.arrange(cube=Cube(2, 0))
    await club.white.click(club.last(), label="Double")
    await club.white.click(club.last(), label="Go back")
    assert not (await club.live()).match.situation.doubled
    await club.white.click(club.last(), label="Double")
    assert words.refused(await club.black.click(club.last(), label="Yes, to 4"), "not your turn")
    await club.white.click(club.last(), label="Yes, to 4")
    assert labels(club.last()) == ["Take", "Drop"]
    await club.black.click(club.last(), label="Drop")
    result = await club.black.click(club.last(), label="Yes, lose 2")
    assert words.game_won(result.response) == ("White", 2)
    assert "Score: White **2**, Black **0**" in result.response.content
    assert "Game 2" in result.followups[0].content


async def test_after_a_take_the_doubler_rolls_without_a_click(club):
    await club.start()
    await club.arrange()
    await club.white.slash(club.channel, "double")
    club.script.append((4, 2))
    await club.black.click(club.last(), label="Take")
    assert "owns the cube at **2**" in club.last().content
    assert words.called(club.last()) == (club.white.id, "4-2")


@pytest.mark.parametrize("rated", [True, False])
async def test_board_is_live_for_the_mover_and_private_for_everyone_else(club, rated):
    await club.start(rated=rated)
    await club.white.slash(club.channel, "move", play="8/5 6/5")
    await club.bot.http.delete_message(club.channel.id, club.last().id)
    private = await club.white.slash(club.channel, "board")
    watched = await club.watcher.slash(club.channel, "board")
    live = await club.black.slash(club.channel, "board")
    assert "`8/5 6/5`" in refusal(private)
    assert refusal(watched) == refusal(private)
    assert (
        await private.response.attachments[0].read() != await watched.response.attachments[0].read()
    )
    assert labels(live.response) == ["Roll", "Double", "Keep rolling"]
    assert (
        ("XGID=" in private.response.content) == ("XGID=" in live.response.content) == (not rated)
    )


async def test_a_whole_match_by_slash_commands_reaches_the_leaderboard(club):
    await club.start(length=3)
    await club.play_out(seed=1)
    assert words.winner(club.last())
    assert "**1517** (+17.3)" in club.last().content
    listed = club_words.rows(await club.watcher.slash(club.channel, "leaderboard"))
    assert [row.figure for row in listed] == [1517, 1483]

    (live,) = await club.played()
    replayed = Match.to(3)
    for line in await club.database.read(match_rows.log, live.id):
        replayed = replayed.after(line.action)
    assert replayed == live.match


async def test_a_whole_game_by_buttons_alone_across_restarts(club):
    rng = Random(2)
    await club.start()
    while await club.live():
        player, message = await club.to_act(), club.last()
        if rng.random() < 0.02:
            await club.restart()
        if options(message) and rng.random() < 0.8:
            result = await pick(player, message, rng.choice(list(options(message))))
        else:
            buttons = [
                c
                for c in controls(message)
                if not c.get("label", "Drop").startswith(("Drop", "Undo", "Stop"))
            ]
            result = await player.click(message, custom_id=rng.choice(buttons)["custom_id"])
        assert not result.ephemeral
    assert words.says(club.last(), "ratings")
    assert labels(club.last()) == ["Rematch", "Report", "Replay", "Download", "Verify dice"]
