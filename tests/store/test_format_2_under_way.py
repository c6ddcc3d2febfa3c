"""What release 0.2.1 had under way, or had yet to post, goes on after the upgrade.

tests/data/README.md says what is in each channel.
"""

import re

import pytest

from bot.engine import Engine
from bot.model import DAY, HOUR, MINUTE, TimeControl
from bot.model.tournament import Outcome, Status
from bot.rules import legal_plays
from bot.rules.actions import Move
from bot.store import tournament_rows
from tests import words
from tests.samples import DATA
from tests.simulated import labels, names
from tests.store.saved_club import SavedClub

ROUND_1 = " · Round 1 of 11"


@pytest.fixture
async def saved(club, monkeypatch):
    async def first_legal_play(engine, match, seat, level):
        now = match.situation
        return Move(seat, legal_plays(now.position, now.dice)[0].steps) if now.dice else None

    monkeypatch.setattr(Engine, "decide", first_legal_play)
    return await SavedClub.restore(club, DATA / "format-2-under-way.db")


async def tournament_in(saved, name):
    latest = tournament_rows.latest_in_channel
    return (await saved.club.database.read(latest, saved.channels[name].id, 1))[0]


def with_button(channel, label):
    (message,) = (each for each in channel.history() if label in labels(each))
    return message


def assert_new(saved, name, *phrases):
    """The channel has had one new message for each of these phrases, in this order."""
    posted = [words.text(message) for message in saved.new_messages(saved.channels[name])]
    assert len(posted) == len(phrases), posted
    assert all(phrase in text for phrase, text in zip(phrases, posted, strict=True)), posted


async def test_what_tournaments_owed_is_posted_once_and_in_order(saved):
    await saved.club.env.advance_time(MINUTE)
    assert_new(saved, "finished")
    assert_new(saved, "sign-up")
    assert_new(saved, "playing", "will not let me open")
    assert_new(saved, "unposted", "play begins", "Cy plays Bo")
    assert_new(saved, "called-off", "Boss has called off")
    assert_new(saved, "Ida vs Lu · Semi-final", "Your match goes on")
    assert_new(saved, "extended", "Ed is awarded", "Boss has extended")
    assert_new(saved, "Ed vs Hal · Semi-final", "Boss has ruled")
    assert_new(saved, "Flo vs Gus · Semi-final", "has been extended")
    assert_new(saved, "awarded", "Gus is awarded", "is the champion")
    assert_new(saved, "Ann vs Bo" + ROUND_1)

    headers = [words.text(message) for message in saved.channels["playing"].history()]
    assert sum("Ed beat Jo" in text for text in headers) == 1
    assert "organised by Former player" in words.text(saved.channels["finished"].history()[0])
    assert not any(map(labels, saved.channels["Ed vs Hal · Semi-final"].history()))
    outdated = [
        with_button(saved.channels["sign-up"], "Join"),
        with_button(saved.channels["Gus vs Hal" + ROUND_1], "Ready"),
        saved.channels["Flo vs Gus · Semi-final"].history()[0],
    ]
    assert [saved.edits(message) for message in outdated] == [1, 1, 1]


async def test_a_match_that_has_begun_outlasts_its_round_and_is_lost_only_by_a_claim(saved):
    club, late, close = (
        saved.club,
        *(saved.channels[pair + ROUND_1] for pair in ("Ann vs Bo", "Cy vs Lu")),
    )
    await club.env.advance_time(3 * HOUR)
    for thread in (late, close):
        assert (await club.live(thread)).terms.time == TimeControl(HOUR, 0, needs_claim=True)
    await saved.members["Bo"].slash(late, "claim")
    await saved.members["Lu"].slash(close, "resign", offer="single")
    await saved.members["Cy"].slash(close, "accept")
    playing = await tournament_in(saved, "playing")
    decided = [playing.crosstable.pairing((1, slot)) for slot in (0, 1)]
    assert [each.outcome for each in decided] == [Outcome.PLAYED] * 2
    assert [playing.players[each.winner].name for each in decided] == ["Bo", "Cy"]


async def test_a_pairing_keeps_its_ready_button_its_tap_and_its_deadline(saved):
    club, thread = saved.club, saved.channels["Di vs Kit" + ROUND_1]
    await club.env.advance_time(9 * MINUTE)
    await saved.members["Kit"].click(with_button(thread, "Ready"), label="Ready")
    assert (await club.live(thread)).terms.time == TimeControl(HOUR, 0, needs_claim=False)
    assert (await tournament_in(saved, "playing")).appointment((1, 5))
    await club.env.advance_time(2 * MINUTE)
    assert (await tournament_in(saved, "playing")).crosstable.pairing((1, 5)).outcome == "no_show"


async def test_sign_up_goes_on(saved):
    overview = with_button(saved.channels["sign-up"], "Join")
    await saved.members["Cy"].click(overview, label="Join")
    await saved.club.watcher.click(overview, label="Start")
    started = await tournament_in(saved, "sign-up")
    assert (started.status, started.ready_time) == (Status.RUNNING, 3 * HOUR)
    assert {player.name for player in started.players} == {"Ann", "Bo", "Cy"}


async def test_what_matches_owed_is_shown_once_and_they_play_on(saved):
    club, channels = saved.club, saved.channels
    assert_new(saved, "unshown", "8/5 6/5")
    assert_new(saved, "stopped", "your move with 3-1")
    assert (await club.live(channels["stopped"])).clock.deadline
    assert_new(saved, "computer", "Computer played")
    assert_new(saved, "old-turns")
    await club.env.advance_time(MINUTE)
    assert "Cy beat Di" in words.text(channels["thread-result"].history()[0])
    *old, newest = channels["old-turns"].history()[2:]
    assert [(saved.edits(each), labels(each)) for each in old] == [(1, [])] * 4

    await club.black.click(newest, label="Roll")
    assert (await club.live(channels["old-turns"])).match.situation.dice
    thread = channels["White vs Black"]
    await club.white.slash(thread, "move", play="8/5 6/5")
    assert [bool(labels(each)) for each in thread.history()] == [False, True]


async def test_challenges_and_puzzles_go_on(saved):
    club, challenges = saved.club, saved.channels["challenges"]
    assert_new(saved, "challenges")
    to_bo, replaced, to_erased, to_di = challenges.history()
    assert labels(replaced) == labels(to_erased) == []
    await saved.members["Bo"].click(to_bo, label="Accept")
    live = await club.live(challenges)
    assert (names(live), live.terms.length, live.terms.time.turn) == (("Ann", "Bo"), 3, HOUR)

    puzzles = saved.channels["puzzles"]
    daily, _, put = puzzles.history()
    assert "from Former player" in put.content
    assert (await club.black.slash(puzzles, "puzzle")).ephemeral  # today's is there already
    await club.env.advance_time(DAY + MINUTE)
    assert labels(club.message(to_di, challenges)) == []
    assert [labels(club.message(each, puzzles)) for each in (daily, put)] == [
        ["Show the answer"]
    ] * 2

    stored = await club.database.read(lambda db: "".join(db.iterdump()))
    assert not re.search("Former player|Computer", stored)  # `chat` has the words for those
