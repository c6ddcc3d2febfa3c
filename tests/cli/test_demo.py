import pytest

from tests.browser import CHROMIUM, demo_on_a_phone

# A whole game, to the last checker, in a third of the usual turns.
BIG_DICE = """
from bot.rules import dice
dice.throw = lambda secret, number, seed: [(6, 6), (6, 5), (4, 4), (5, 5), (6, 6)][number % 5]
"""


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")
def test_two_players_tap_through_a_game_and_see_the_leaderboard():
    with demo_on_a_phone(BIG_DICE) as phone:
        phone.tap("Accept")
        while "Ratings:" not in (words := phone.last.inner_text()):
            phone.view_as("Fox" if "@Fox" in words else "Owl")
            if "Pick a whole play" in words or "finish with" in words:
                phone.pick(0)
            else:
                phone.tap("Roll" if "roll, or double" in words else "→")
        assert (
            phone.last.locator("img.attachment-image").evaluate("img => img.naturalWidth") >= 1100
        )
        phone.slash("leaderboard")
        assert "1W 0L" in phone.last.inner_text()
        assert "0W 1L" in phone.last.inner_text()
