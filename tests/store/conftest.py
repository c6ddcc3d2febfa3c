import shutil
import time

import pytest

from bot.matches import Service
from bot.rules import dice
from bot.store import Database
from tests.samples import DATA

SERVER, WHITE, BLACK = 1456074443980800027, 1456074443980800031, 1456074443980800032


@pytest.fixture
async def service(tmp_path):
    """On a copy of the database of format 1."""
    shutil.copyfile(DATA / "format-1.db", tmp_path / "bot.db")
    opened = Service(Database(tmp_path / "bot.db"), dice.throw, time.time)
    await opened.open()
    yield opened
    await opened.close()
