import logging
from pathlib import Path

import pytest
from hypothesis import settings

from bot.engine import Engine
from tests.simulated import open_club

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--shared",
        type=Path,
        help="a folder with real-matches/ and discord-openapi-subset.json, for the tests of those",
    )


@pytest.fixture(scope="session")
def shared(request):
    """The folder of public test files that are not ours to ship."""
    if not (folder := request.config.getoption("--shared")):
        pytest.skip("needs --shared=FOLDER")
    return folder.resolve()


@pytest.fixture
async def club(request, tmp_path, caplog):
    """The bot in a server. `@pytest.mark.club(engine=True, real_dice=True)` asks for those."""
    marker = request.node.get_closest_marker("club")
    wishes = marker.kwargs if marker else {}
    if wishes.get("engine") and not Engine().available:
        pytest.skip("needs the engine extra")
    async with open_club(
        tmp_path / "bot.db", shared=request.config.getoption("--shared"), **wishes
    ) as club:
        yield club
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors
