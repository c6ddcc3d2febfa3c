import pytest

from bot.chat.messages.club.stats_message import stats_message
from bot.club.standings import Stats
from bot.language import ENGLISH
from bot.model import Player
from bot.model.standing import ALL_TIME, Standing
from bot.store.history_rows import Outcome
from bot.store.title_rows import Titles

ANN = Player(1, "Ann")
RESULTS = {
    "W": Outcome(True, None, 10, 1, 0, 0, 2),
    "L": Outcome(False, None, -10, 1, 0, 0, 2),
    "0": Outcome(True, None, 0, 0, 0, 0, 2),  # a win that counted for nothing
}


@pytest.mark.parametrize(
    ("results", "streak"),
    [
        ("WLLLLL00", "Streak: none · best 1 win"),
        ("LL0L", "Streak: 1 loss · best 0 wins"),
        ("LW00W", "Streak: 2 wins · best 2 wins"),
    ],
)
def test_a_win_that_counted_for_nothing_ends_a_run_of_losses_and_adds_to_no_run(results, streak):
    standing, outcomes = Standing(1, ALL_TIME, 1, "Ann", 1500), [RESULTS[r] for r in results]
    stats = Stats(standing, None, None, Titles([], []), outcomes)
    assert streak in stats_message(ENGLISH, ANN, stats, ANN).text.splitlines()
