import shutil
import time

import pytest

from bot.matches import Service
from bot.rules import dice
from bot.store import Database
from tests.samples import DATA

SERVER, WHITE, BLACK = 1456074443980800027, 1456074443980800031, 1456074443980800032


@pytest.fixture
async def service(request, tmp_path):
    """On a copy of a released database: of format 1, unless the test names another."""
    shutil.copyfile(DATA / f"format-{getattr(request, 'param', 1)}.db", tmp_path / "bot.db")
    opened = Service(Database(tmp_path / "bot.db"), dice.throw, time.time)
    await opened.open()
    yield opened
    await opened.close()
