"""The ratings and results in a database of release 0.1.0."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.club import corrections, standings
from bot.matches import Request
from bot.model import Venue
from bot.model.standing import ALL_TIME, month_of
from bot.store import Database, history_rows, match_rows, standing_rows
from tests.samples import DATA
from tests.store.conftest import BLACK, SERVER, WHITE


async def listed(service, month, now):
    view = await service.read(standings.leaderboard, SERVER, WHITE, "rating", month, 0, now)
    rows = (place.standing for place in view.board.places)
    return [(row.name, round(row.rating, 1), row.wins, row.losses, row.points) for row in rows]


async def test_ratings_and_results(service):
    then = (await service.read(standing_rows.get, SERVER, WHITE)).played_at
    assert await listed(service, ALL_TIME, then) == [
        ("White", 1517.3, 1, 0, 3),
        ("Black", 1482.7, 0, 1, 0),
    ]
    assert await listed(service, month_of(then), then) == [
        ("White", 17.3, 1, 0, 3),
        ("Black", -17.3, 0, 1, 0),
    ]
    (outcome,) = await service.read(history_rows.outcomes, SERVER, BLACK)
    assert not outcome.won


async def test_an_old_result_can_be_voided_and_restored(service):
    before = await service.read(standing_rows.get, SERVER, WHITE)
    (result,) = await service.read(lambda db: [*history_rows.rated_results(db, SERVER, WHITE, 0)])
    asked = (Request(1, "Moderator", Venue(SERVER, 1), 1), WHITE, result.match_id)
    await service.run(corrections.set_voided, *asked, True)
    assert await listed(service, ALL_TIME, before.played_at) == []
    await service.run(corrections.set_voided, *asked, False)
    assert await service.read(standing_rows.get, SERVER, WHITE) == before


@pytest.mark.parametrize(("turns", "rated"), [("[1,1]", False), ("[2,2]", True)])
async def test_a_match_that_was_too_short_to_rate_is_called_unrated(tmp_path, turns, rated):
    """Neither has a rating on record: a longer match loses them when its players are erased."""
    path = shutil.copyfile(DATA / "format-1.db", tmp_path / "bot.db")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE matches SET snapshot = json_set(snapshot, '$.turns', json(?))", (turns,))
        db.execute("UPDATE seats SET rating = NULL, change = NULL")
    database = Database(path)
    await database.open()
    over, still_open = [await database.read(match_rows.by_id, number) for number in (1, 2)]
    await database.close()
    assert (over.terms.rated, still_open.terms.rated) == (rated, True)
