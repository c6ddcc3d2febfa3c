import asyncio
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from bot.store import Database, StorageError, schema
from bot.store.backup import back_up


def seconds(db):
    return db.execute("SELECT seconds FROM clock").fetchone()[0]


def set_seconds(db, value):
    db.execute("UPDATE clock SET seconds = ?", (value,))


@pytest.fixture
async def database(tmp_path):
    opened = Database(tmp_path / "new" / "bot.db")
    await opened.open()
    yield opened
    await opened.close()


async def reopened(path):
    database = Database(path)
    try:
        await database.open()
        return await database.read(seconds)
    finally:
        await database.close()


async def test_commits_are_durable_in_wal_mode(database):
    def pragmas(db):
        return [
            db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")
        ]

    assert await database.write(pragmas) == ["wal", 2]


async def test_one_jobs_commit_never_saves_anothers_half(database):
    def add(db, fails):
        set_seconds(db, seconds(db) + 1)
        if fails:
            raise KeyError

    await asyncio.gather(*(database.write(add, n % 2) for n in range(20)), return_exceptions=True)
    assert await database.read(seconds) == 10


async def test_a_migration_takes_a_backup_first_and_a_failed_one_changes_nothing(
    database, monkeypatch
):
    await database.write(set_seconds, 7)
    await database.close()
    doubling = "UPDATE clock SET seconds = 2 * seconds"
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, f"{doubling}; SELECT nonsense"])
    with pytest.raises(StorageError):
        await reopened(database.path)
    schema.MIGRATIONS[-1] = doubling
    assert await reopened(database.path) == 14
    assert await reopened(database.path) == 14

    monkeypatch.undo()
    with pytest.raises(StorageError, match="newer release"):
        await reopened(database.path)
    assert await reopened(max((database.path.parent / "backups").iterdir())) == 7


async def test_another_programs_database_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as db:
        db.execute("CREATE TABLE recipes (name)")
    before = (tmp_path / "other.db").read_bytes()
    with pytest.raises(StorageError, match="another program"):
        await reopened(tmp_path / "other.db")
    assert (tmp_path / "other.db").read_bytes() == before


async def test_a_backup_never_overwrites(database):
    with pytest.raises(StorageError, match="already exists"):
        back_up(database.path, database.path)


async def test_a_backup_folder_is_made_and_used_again(database, tmp_path):
    copies = {back_up(database.path, tmp_path / "nightly") for _ in range(2)}
    assert len(copies) == 2
    assert copies == set((tmp_path / "nightly").iterdir())


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_failed_open_leaves_no_thread_to_trip_over_the_closed_loop(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("not a database")
    before = set(threading.enumerate())
    for _ in range(100):
        with pytest.raises(StorageError, match="not a database"):
            asyncio.run(Database(path).open())
        assert set(threading.enumerate()) <= before


async def test_waiting_writes_share_a_commit(database):
    commits, gate = [], threading.Event()

    def watch(db):
        db.set_trace_callback(lambda statement: commits.append(statement == "COMMIT"))
        gate.wait()

    first = asyncio.ensure_future(database.write(watch))
    rest = asyncio.gather(*(database.write(set_seconds, n) for n in range(50)))
    await asyncio.sleep(0)
    gate.set()
    await asyncio.gather(first, rest)
    assert sum(commits) <= 2
    assert await database.read(seconds) == 49


async def test_only_a_commit_of_notes_alone_skips_the_disk(database):
    def synchronous(db):
        return db.execute("PRAGMA synchronous").fetchone()[0]

    assert await database.write_unsynced(synchronous) == 1
    assert (
        await asyncio.gather(database.write_unsynced(synchronous), database.write(synchronous))
    )[1] == 2


async def test_a_job_runs_whole_on_one_thread_that_is_not_the_event_loops(database):
    """This and the next fail if aiosqlite changes the private names that the store uses."""
    threads = {await database.write(lambda db: threading.current_thread()) for _ in range(5)}
    assert len(threads) == 1
    assert threads != {threading.current_thread()}


def test_a_script_that_never_closes_the_database_still_exits(tmp_path):
    script = (
        "import asyncio, pathlib; from bot.store import Database;"
        "database = Database(pathlib.Path('bot.db')); asyncio.run(database.open())"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path, timeout=60).returncode == 0


async def test_commits_ask_macos_to_flush_the_drive(database):
    assert await database.write(lambda db: db.execute("PRAGMA fullfsync").fetchone()) == (1,)
