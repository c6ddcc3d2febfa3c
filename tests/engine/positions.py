"""Positions whose right answer can be worked out on paper."""

from bot.rules import START, Match, Position, Situation

# One roll decides these: the numbers are the throws, of 36, that win.
TWO_ON_THE_TWO = Position.of({2: 2}, {1: 1})  # 26
FOUR_AND_ONE = Position.of({4: 1, 1: 1}, {1: 1})  # 29
FIVE_AND_THREE = Position.of({5: 1, 3: 1}, {1: 1})  # 14
FIVE_AND_TWO = Position.of({5: 1, 2: 1}, {1: 1})  # 19

SURE_GAMMON = Position.of({1: 2}, {12: 15})
SURE_SINGLE = Position.of({6: 5, 5: 5, 4: 5}, {12: 1, 6: 7, 5: 7})
# A closed board against three on the bar, with the rest of theirs far from home.
CLOSED_OUT = Position.of({1: 2, 2: 2, 3: 2, 4: 3, 5: 3, 6: 3}, {25: 3, 13: 5, 8: 3, 6: 4})
BLITZ = Position.of({24: 2, 13: 4, 8: 1, 6: 4, 4: 2, 1: 2}, {25: 2, 13: 5, 8: 3, 6: 5})


def playing(position=START, turns=(5, 5), **situation):
    return Match(Situation(position, **situation), game=1, turns=turns)
