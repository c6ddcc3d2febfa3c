"""What a finished match is worth: the FIBS rating formula, and the points standings."""

from math import sqrt

from bot.rules.match import Match

FIRST_RATING = 1500.0
_MOST_RATED_POINTS = 8
_MOST_STANDING_POINTS = 64


def counts(match: Match) -> bool:
    """Whether the match has a result and went far enough to be rated: two turns each."""
    return match.winner is not None and min(match.turns) >= 2


def win_chance(rating: float, opponent: float, length: int) -> float:
    return 1 / (10 ** ((opponent - rating) * sqrt(length) / 2000) + 1)


def rating_change(match: Match, winner: float, loser: float, experience: int) -> float:
    """How far a player of this experience moves: up if they won, down if they lost."""
    length = match.situation.length or 1
    # A single game is weighted by its points, so that the cube and gammons matter.
    weight = 1 if match.situation.length else min(standing_points(match), _MOST_RATED_POINTS)
    newcomer = max(1, 5 - experience / 100)
    return 4 * newcomer * sqrt(length) * win_chance(loser, winner, length) * weight


def standing_points(match: Match) -> int:
    """What the winner adds to the points standings."""
    game = match.result.points if match.result else 0
    return match.situation.length or min(game, _MOST_STANDING_POINTS)
