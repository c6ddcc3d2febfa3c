"""An upgrade's backup is announced and expires. The host's own backups are never touched."""

import shutil
import sqlite3
import time
from contextlib import closing
from datetime import timedelta

import discord
import pytest

from bot.model import DAY, HOUR
from bot.store import Database, upgrade_backups
from bot.store.backup import STAMP, back_up
from tests.samples import DATA


def execute(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


async def start(path):
    database = Database(path)
    await database.open()
    await database.close()


def backups(path):
    return set((path.parent / "backups").iterdir())


@pytest.fixture
def path(tmp_path):
    copy = shutil.copyfile(DATA / "format-1.db", tmp_path / "bot.db")
    execute(copy, "PRAGMA journal_mode = WAL")
    return copy


async def test_an_upgrades_backup_is_named_in_the_log_and_goes_after_30_days(path, caplog):
    hosts = {back_up(path)}
    await start(path)
    made = backups(path) - hosts
    assert len(made) == 1
    assert all(str(each) in caplog.text for each in made)

    assert upgrade_backups.delete_expired(path, time.time() + 30 * DAY - HOUR)
    assert backups(path) == hosts | made
    assert not upgrade_backups.delete_expired(path, time.time() + 30 * DAY)
    assert backups(path) == hosts

    shutil.copyfile(max(hosts), path)  # a restore, which is upgraded again
    await start(path)
    upgrade_backups.delete_expired(path, time.time() + 30 * DAY)
    assert backups(path) == hosts


async def test_a_running_bot_deletes_it(club):
    path = club.database.path
    taken = discord.utils.snowflake_time(club.channel.id) - timedelta(days=30, hours=-1)
    back_up(path, path.parent / "backups" / f"bot-{taken:{STAMP}}-before-format-3.db")
    await club.restart()
    assert backups(path)
    await club.env.advance_time(2 * HOUR)
    assert not backups(path)
