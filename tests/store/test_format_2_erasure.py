"""What an erasure must keep, and must find, in a database that release 0.2.1 wrote."""

import shutil
import sqlite3
from contextlib import closing

from bot.store import Database, erasure, outbox_rows
from tests.samples import DATA

BARRED = 1456074443980800999


async def test_a_removal_stands_without_its_id_and_an_unsent_abort_loses_its_name(tmp_path):
    path = shutil.copyfile(DATA / "format-2-under-way.db", tmp_path / "bot.db")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(
            "UPDATE tournaments SET snapshot = json_set(snapshot, '$.barred', json_array(?))",
            (BARRED,),
        )
        (match_id,) = db.execute("SELECT match_id FROM outboxes WHERE events != '[]'").fetchone()
        db.execute(
            "UPDATE outboxes SET events = json_set(events, '$[#-1].moderation', json(?))"
            " WHERE match_id = ?",
            ('{"name":"Unmistakable","reason":""}', match_id),
        )
    database = Database(path)
    await database.open()
    try:
        assert (await database.read(erasure.sanctions, BARRED)).barred
        assert not any(await database.read(erasure.sanctions, BARRED + 1))
        assert (await database.read(outbox_rows.load, match_id)).events
        dump = await database.read(lambda db: "".join(db.iterdump()))
    finally:
        await database.close()
    assert str(BARRED) not in dump
    assert "Unmistakable" not in dump
