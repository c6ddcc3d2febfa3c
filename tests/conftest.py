from pathlib import Path

import pytest
from hypothesis import settings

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
    return folder
