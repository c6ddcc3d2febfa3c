import asyncio

import pytest
import pytest_asyncio

from bot.engine import Engine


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
    """Every process that the test starts, in order."""
    processes, create = [], asyncio.create_subprocess_exec

    async def create_and_note(*args, **kwargs):
        processes.append(await create(*args, **kwargs))
        return processes[-1]

    monkeypatch.setattr(asyncio, "create_subprocess_exec", create_and_note)
    return processes
