"""A database of release 0.1.0 opens whole. These tests may change their calls, not their facts."""

import shutil
from functools import reduce

import pytest
from msgspec import json

from bot.engine import Engine, Verdict
from bot.rules import Match, Win, dice
from bot.rules.actions import Accept, Offer, Take
from bot.store import Database, challenges, matches, reports, results, settings, standings
from bot.store.records import DAY, Preferences, Terms
from bot.tables import Request, Room, archive, challenging, intents, playing
from bot.tables.coach import Coach
from bot.ui.turn import turn_message
from tests.samples import DATA

SERVER, WHITE, BLACK = 1456074443980800027, 1456074443980800031, 1456074443980800032


@pytest.fixture
async def room(tmp_path):
    shutil.copyfile(DATA / "format-1.db", tmp_path / "bot.db")
    opened = Room(Database(tmp_path / "bot.db"), dice.throw, lambda: 0)
    await opened.open()
    yield opened
    await opened.database.close()


@pytest.mark.parametrize(("match_id", "steps"), [(1, 208), (2, 11), (3, 8), (4, 1)])
async def test_each_match_replays_verifies_and_can_be_shown(room, match_id, steps):
    table = await room.database.read(matches.by_id, match_id)
    log = [line.action for line in await room.database.read(matches.log, match_id)]
    assert len(log) == table.step == steps
    assert reduce(Match.after, log, Match.to(table.terms.length)) == table.match
    assert {throw.fair for throw in await room.database.read(archive.check_dice, table)} == {True}
    assert turn_message(table, table.story, room.moment()).rows


async def test_records_settings_and_reports(room):
    read, coach = room.database.read, Coach(room, Engine())
    board = await read(standings.leaderboard, SERVER, WHITE, "rating", 0)
    rows = [(row.name, round(row.rating, 1), row.wins, row.points) for _, row in board.rows]
    assert rows == [("White", 1517.3, 1, 3), ("Black", 1482.7, 0, 0)]
    assert [outcome.won for outcome in await read(results.outcomes, SERVER, BLACK)] == [False]
    assert await read(settings.of_player, BLACK) == Preferences("midnight", home_left=True)
    assert (await read(settings.of_server, SERVER)).threads

    review = await coach.stored_review(await read(matches.by_id, 1))
    assert [player.pr for player in review.report.players] == [80.0, 117.3]
    assert (await coach.upload(1, WHITE)).report.illegal == [(1, 2)]
    verdicts = [
        *(await read(reports.verdicts, 2)).values(),
        *(await read(reports.verdicts, 3)).values(),
    ]
    assert len([json.decode(verdict, type=Verdict) for verdict in verdicts]) == 9


async def test_what_was_open_plays_on(room):
    doubled, offered = [await room.database.read(matches.by_id, number) for number in (2, 3)]
    assert doubled.terms == Terms(7, pace=3 * DAY, thread=True)
    taker = doubled.players[doubled.match.awaited]
    asked = Request(taker.user_id, taker.name, doubled.venue, 1)
    assert (await room.do(playing.act, asked, intents.plain(Take))).match.situation.cube.value == 2

    assert offered.match.offer == Offer(1, Win.GAMMON)
    asked = Request(WHITE, "White", offered.venue, 2)
    assert (await room.do(playing.act, asked, intents.plain(Accept))).match.situation.score == (
        2,
        0,
    )

    waiting = await room.database.read(challenges.by_id, 5)
    _, table = await room.do(
        challenging.accept, Request(WHITE, "White", waiting.venue, 3), 5, False
    )
    assert (table.id, table.names, table.terms.length) == (5, ("Watcher", "White"), 5)
