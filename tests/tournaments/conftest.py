import pytest

from bot.chat.delivery import tournament_poster


@pytest.fixture(autouse=True)
def _post_without_pauses(monkeypatch):
    monkeypatch.setattr(tournament_poster, "STEPS_A_SECOND", 10**6)
