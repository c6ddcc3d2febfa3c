"""Deadlines, departures, rulings and losses of threads or messages."""

import pytest

from bot.chat.tournaments import notices
from bot.model import DAY, HOUR, MINUTE
from bot.model.tournament import Status
from bot.rules.match import Ending
from bot.store import tournament_rows
from tests import words
from tests.simulated import labels, names, refusal
from tests.tournaments.cup import Cup, moderator

ROUND = 3 * HOUR + MINUTE


async def delete(club, channel):
    with club.env._bot_scope():
        club.env.backend.delete_channel(channel.id)
    await club.env.settle()


async def test_a_no_show_is_reminded_and_loses_unrated_and_two_do_not_block_the_bracket(club):
    cup = await Cup.start(club, 4)
    *_, di = cup.players
    await cup.ready(di)
    await cup.wait(2.5 * HOUR)
    assert [cup.said("deadline is near", thread) for thread in cup.threads] == [1, 1]
    assert f"<@{di.id}>" not in club.last(cup.threads[0]).content
    await cup.wait(HOUR)
    assert cup.said("Di wins, unrated, because Ann did not tap Ready")
    assert cup.said("Di wins", cup.threads[0]) == 1
    assert cup.said("Neither Bo nor Cy tapped Ready")
    assert cup.said(f"<@{di.id}> is the champion") == cup.said("no title") == 1
    assert "Winter Cup" not in (await di.slash(club.channel, "stats")).response.content
    assert not await club.played()
    assert not any(labels(message) for thread in cup.threads for message in thread.history())


@pytest.mark.parametrize("format", ["knockout", "round-robin", "swiss"])
async def test_it_ends_with_no_champion_if_nobody_ever_comes(club, format):
    cup = await Cup.start(club, 4, format)
    await cup.wait(2 * ROUND)
    assert cup.said("has ended with no champion") == 1
    assert cup.said("having missed 2 matches") == (0 if format == "knockout" else 4)


async def test_a_deadline_that_fell_in_downtime_is_put_back_once(club):
    cup = await Cup.start(club, 3)
    (thread,) = cup.threads
    await cup.wait(3 * HOUR - MINUTE)
    await club.restart(down_for=16 * HOUR)
    await cup.wait(15 * HOUR)
    assert cup.said("I was away for part", thread) == 1
    assert "Ready" in labels(club.last(thread))
    await club.restart(down_for=16 * HOUR)
    await cup.wait(2 * HOUR)
    assert cup.said("Neither Bo nor Cy")


async def test_only_a_moderator_can_have_a_match_played_again_with_new_dice(club):
    cup = await Cup.start(club, 3)
    _, bo, cy = cup.players
    (thread,) = cup.threads
    await cup.ready(bo, cy)
    assert "cannot be cancelled" in refusal(await bo.slash(thread, "cancel"))
    await moderator(club).slash(thread, "abort")
    assert cup.said("to be played again", thread) == 1
    await cup.beat(cy, bo)
    assert len({live.secret for live in await club.played()}) == 2
    assert cup.thread(cy).name == "Ann vs Cy · Final"


async def test_voiding_a_match_takes_back_its_rating_and_leaves_the_bracket(club):
    cup, mod = await Cup.start(club, 3), moderator(club)
    ann, bo, cy = cup.players
    await cup.beat(cy, bo)
    match = str((await club.played())[0].id)
    said = await mod.slash(club.channel, "correct void", player=cy, match=match, reason="Thrown")
    assert "Mod voided" in words.text(said)
    await cup.beat(cy, ann)
    assert f"<@{cy.id}> is the champion" in club.last().content


async def test_conceding_loses_the_pairing_with_a_score_that_shows_it(club):
    cup = await Cup.start(club, 3, length=5)
    _, bo, cy = cup.players
    await cup.ready(bo, cy)
    menu = await bo.slash(cup.thread(bo), "resign")
    concede = next(label for label in labels(menu.response) if "oncede" in label)
    await bo.click(menu.response, label=concede)
    assert cup.said("Cy beat Bo, 5-0")


async def test_withdrawing_asks_first_concedes_the_match_and_gives_later_opponents_theirs(club):
    cup = await Cup.start(club, 4, "round-robin")
    ann, bo, cy, di = cup.players
    await cup.ready(ann, di)
    question = await cup.command("withdraw", di)
    assert await club.live(cup.thread(di))
    await di.click(question.response, label="Yes, withdraw")
    assert cup.said("Di has withdrawn") == 1
    assert (await club.played())[0].match.ending is Ending.CONCEDED
    assert "not in this" in refusal(await cup.command("withdraw", di))
    for winner, loser in [(bo, cy), (ann, cy), (bo, ann)]:
        await cup.beat(winner, loser)
    assert cup.said("wins, because Di is out of the tournament") == 2
    assert cup.said("Ann beat Di") == 1
    assert "1: Bo (3," in cup.overview.attachments[0].description
    assert "Out: Di (0," in cup.overview.attachments[0].description


async def test_forget_me_withdraws_the_player_and_leaves_no_trace_of_them(club):
    players = [club.watcher, club.white, club.black]
    cup = await Cup.start(club, 3, "round-robin", players=players)
    await cup.beat(club.white, club.black)
    await cup.ready(club.watcher, club.black)
    question = await club.watcher.slash(club.channel, "forget-me")
    await club.watcher.click(question.response, label=labels(question.response)[0])
    assert cup.said(f"<@{club.white.id}> is the champion")
    assert "organised by Former player" in words.text(cup.overview)
    dump = await club.database.read(lambda db: "".join(db.iterdump()))
    assert "Watcher" not in dump
    assert str(club.watcher.id) not in dump


async def test_an_extension_moves_every_open_deadline(club):
    cup = await Cup.start(club, 4)
    await cup.ready(cup.players[0], cup.players[3])
    await cup.command("extend", by=DAY)
    assert cup.said("Watcher has extended every open match of Winter Cup by 1 day") == 1
    assert cup.said("both reserves have grown", cup.threads[0]) == 1
    assert cup.said("has been extended", cup.threads[1]) == 1
    await cup.wait(12.5 * HOUR)  # each player has half of the day
    assert await club.live(cup.threads[0])
    await cup.wait(HOUR)
    assert not await club.live(cup.threads[0])
    await cup.wait(13 * HOUR)
    assert not cup.said("Neither Bo nor Cy")
    await cup.wait(HOUR)
    assert cup.said("Neither Bo nor Cy") == 1


async def test_a_removed_player_cannot_come_back_and_their_opponent_goes_on(club):
    cup = await Cup.open(club, 4)
    _, bo, _, di = cup.players
    await cup.rule("remove", player=di)
    assert "were removed" in refusal(await di.click(cup.overview, label="Join"))
    await cup.organiser.click(cup.overview, label="Start")
    await cup.rule("remove", player=bo)
    assert cup.said("Watcher has removed you") == 2
    assert cup.threads[-1].name == "Ann vs Cy · Final"


async def test_calling_it_off_is_no_way_out_of_a_match_under_way(club):
    cup = await Cup.start(club, 4)
    ann, bo, _, di = cup.players
    await cup.ready(ann, di)
    question = await cup.command("call-off")
    await cup.organiser.click(question.response, label="Yes, call it off")
    assert cup.said("Watcher has called off Winter Cup") == 1
    assert labels(cup.overview) == labels(club.last(cup.threads[1])) == []
    assert [cup.said("Your match goes on", thread) for thread in cup.threads] == [1, 0]
    assert cup.said("Ann plays Di") == cup.said("Bo was to play Cy") == 1
    await cup.beat(ann, di)
    assert (await club.played())[0].players[0].rating
    assert len(cup.threads) == 2
    assert "is over" in refusal(await cup.command("withdraw", bo))


@pytest.mark.parametrize("noticed", [True, False])
async def test_a_thread_deleted_before_its_match_is_replaced_with_the_time_in_full(club, noticed):
    cup = await Cup.start(club, 3)
    _, bo, cy = cup.players
    await cup.wait(2 * HOUR)
    if noticed:
        await delete(club, cup.threads[0])
    else:  # while the bot was down
        del club.env.backend.channels[cup.threads[0].id]
    await cup.wait(2 * HOUR)
    await cup.beat(cy, bo)
    assert cup.said("Cy beat Bo")


async def test_a_match_whose_thread_is_deleted_can_move_and_still_counts(club):
    cup = await Cup.start(club, 3)
    _, bo, cy = cup.players
    await cup.ready(bo, cy)
    await delete(club, cup.threads[0])
    await cup.wait(2 * ROUND)
    await bo.slash(club.channel, "resume")
    await club.play_out(seed=1)
    assert cup.threads[0].name.endswith("Final")


async def test_another_game_in_the_thread_cannot_keep_a_match_from_beginning(club, monkeypatch):
    cup = await Cup.start(club, 3)
    _, bo, cy = cup.players
    monkeypatch.setattr(tournament_rows, "awaits_match", lambda *_: False)  # it slipped in
    await club.start(channel=cup.threads[0])
    assert "new one" in refusal(await cup.ready(bo, cy))
    await cup.ready(bo, cy)
    assert names(await club.live(cup.threads[1])) == ("Bo", "Cy")


async def test_a_channel_where_every_post_vanishes_is_not_flooded(club):
    cup = await Cup.open(club, 3)
    club.env.inject_error("POST", "*/threads", status=404, code=10008, times=None)
    await cup.organiser.click(cup.overview, label="Start")
    await cup.wait(HOUR)
    assert 1 < cup.said("Bo plays Cy") < 12


async def test_a_deleted_overview_is_posted_again_at_the_next_change(club):
    cup = await Cup.start(club, 4)
    await moderator(club).delete(cup.overview)
    await cup.beat(cup.players[0], cup.players[3])
    assert "Ann beat Di" in cup.overview.attachments[0].description


async def test_a_deleted_channel_calls_it_off(club):
    cup = await Cup.start(club, 4)
    await delete(club, club.channel)
    assert (await cup.stored()).status is Status.CALLED_OFF
    asked = len(club.env.http_requests)
    await cup.wait(DAY)
    assert len(club.env.http_requests) == asked


async def test_threads_that_keep_being_deleted_are_opened_ever_more_slowly(club):
    cup = await Cup.start(club, 3)
    for _ in range(20):
        for thread in cup.threads:
            await delete(club, thread)
        await cup.wait(11)
    assert cup.said("Bo plays Cy") == 5


async def test_an_overview_that_is_refused_for_a_moment_is_still_brought_up_to_date(club):
    cup = await Cup.open(club, 3)
    club.env.inject_error("PATCH", "/channels/*", status=403, code=50013, times=None)
    await cup.organiser.click(cup.overview, label="Start")
    club.env.backend.faults.clear()
    await cup.wait(MINUTE)
    assert labels(cup.overview) == ["My match"]


async def test_a_picture_that_cannot_be_drawn_holds_up_no_other_post(club, monkeypatch, caplog):
    monkeypatch.setattr(notices, "render_champion", lambda *_: 1 / 0)
    cup = await Cup.start(club, 3)
    for player in cup.players[1:]:
        await cup.rule("remove", player=player)
    await cup.command("create", name="Second", format="swiss")
    assert cup.said("Second") == 1
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


async def test_while_threads_are_refused_no_time_runs_but_not_for_ever(club):
    cup = await Cup.open(club, 3)
    club.env.inject_error("POST", "*/threads", status=400, code=160006, times=None)
    await cup.organiser.click(cup.overview, label="Start")
    await cup.wait(DAY)
    assert (await cup.stored()).status is Status.RUNNING
    await cup.wait(30 * DAY)
    assert cup.said("will not let me open the threads") == cup.said("Bo was to play Cy") == 1
    assert (await cup.stored()).status is Status.CALLED_OFF
