"""Games that one player throws to the other, in each way that there is."""

from bot.rules import Match, Win
from bot.rules.actions import Accept, Double, Drop, Forfeit, Offer, Take
from tests.samples import random_action

WAYS = ("conceded", "time", "left", "resigned", "dropped")


def thrown_log(rng, way, turns=2, length=0):
    """Seat 1 gives up after about so many turns each, with the cube on 4 if there was time."""
    match, log = Match.to(length), []

    def play(*actions):
        nonlocal match
        for action in actions:
            match = match.after(action)
            log.append(action)

    def may_double():
        return match.situation.may_double and not match.between_games

    while match.between_games or min(match.turns) < turns:
        seat, cube = match.situation.turn, match.situation.cube.value
        if may_double() and (cube, seat) in ((1, 0), (2, 1)):
            play(Double(seat), Take(1 - seat))
        elif not isinstance(action := random_action(match, rng), Double):
            play(action)
    if way == "dropped":
        while not (match.situation.turn == 0 and may_double()):
            if not isinstance(action := random_action(match, rng), Double):
                play(action)
        play(Double(0), Drop(1))
    elif way == "resigned":
        play(Offer(1, Win.BACKGAMMON), Accept(0))
    else:
        play(Forfeit(1, way))
    return log
