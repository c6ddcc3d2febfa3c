"""A variant that only the tests know."""

from bot.rules import Position, Ruleset, Win
from bot.rules.ruleset import VARIANTS, Backgammon, FirstTurn


class Sprint(Backgammon):
    """Starts nearer home. The last winner opens with a roll of their own, and nothing wins 3."""

    start = Position.of({13: 7, 6: 8}, {13: 7, 6: 8})

    def first_turn(self, throw, last_winner):
        if last_winner is None:
            return FirstTurn(super().first_turn(throw, None).seat, None)
        return FirstTurn(last_winner, None)

    def worst_loss(self, position):
        return min(super().worst_loss(position), Win.GAMMON)


def add_sprint(monkeypatch):
    """Add the variant for the length of one test, and return a ruleset of it."""
    monkeypatch.setitem(VARIANTS, "sprint", Sprint())
    return Ruleset(cube=False, variant="sprint")
