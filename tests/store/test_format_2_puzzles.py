"""The puzzles and streaks of a database of format 2, after its upgrade."""

import shutil
import sqlite3
from contextlib import closing

from bot.coach import puzzles
from bot.matches import Request, Service
from bot.model import DAY, Venue
from bot.rules import dice
from bot.store import Database, puzzle_rows
from tests.samples import DATA

ANN, BO = 1, 2


async def test_streaks_stay_as_they_were_and_the_open_puzzle_ends_none(tmp_path):
    path = shutil.copyfile(DATA / "format-2-under-way.db", tmp_path / "bot.db")
    with closing(sqlite3.connect(path)) as db, db:
        sql = "SELECT id, guild_id, solution, closes_at FROM puzzles WHERE user_id IS NULL"
        open_id, guild_id, solution, closes_at = db.execute(sql).fetchone()
        # Ann solved the puzzles of two days ago and yesterday. Bo missed yesterday's.
        for days_ago, user_id, streak in ((2, BO, 9), (1, ANN, 5)):
            row = days_ago, guild_id, solution, closes_at - days_ago * DAY
            db.execute("INSERT INTO puzzles VALUES (?, ?, ?, ?, 1, NULL, NULL)", row)
            sql = "INSERT INTO puzzle_answers VALUES (?, ?, '', 'null', 0, 1, ?)"
            db.execute(sql, (days_ago, user_id, streak))

    service = Service(Database(path), dice.throw, lambda: closes_at + 1)
    await service.open()
    try:
        today = await service.run(puzzles.set_todays, guild_id)
        for user_id, streak in ((ANN, 6), (BO, 1)):
            asked, best = Request(user_id, "", Venue(guild_id, 1), 1), today.solution.options[0]
            assert (await service.run(puzzles.answer, asked, today.id, best)).streak == streak
        # The shipped puzzle that the server had is known by its line, so it is not set again.
        row = await service.read(puzzle_rows.by_id, open_id)
        assert puzzles.shipped(row.number) == (await service.read(puzzles.by_id, open_id)).solution
    finally:
        await service.close()
