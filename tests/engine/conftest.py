import pytest
import pytest_asyncio

from bot.engine import Engine
from bot.workers.parent import Worker


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def engine():
    """The real engine, shared so that its worker starts once. Its tests use the session's loop."""
    engine = Engine()
    if not engine.available:
        pytest.skip("needs bgsage: pip install '.[engine]'")
    yield engine
    await engine.close()


@pytest.fixture
def started(monkeypatch):
    """Every worker that the test starts, in order."""
    workers, start = [], Worker.start

    async def start_and_note(**options):
        workers.append(await start(**options))
        return workers[-1]

    monkeypatch.setattr(Worker, "start", start_and_note)
    return workers
