"""Test data, and seeded random play to make more of it."""

import json
from pathlib import Path
from random import Random

from bot.rules import BAR, Match, Position, legal_plays
from bot.rules.actions import Double, Drop, Move, Opening, Roll, Take

DATA = Path(__file__).parent / "data"


def cases(name):
    lines = (DATA / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def random_dice(rng):
    return rng.randint(1, 6), rng.randint(1, 6)


def random_position(rng):
    """Checkers strewn at random, often all home or on the bar, as play seldom leaves them."""
    mine, theirs = {}, {}
    for side, other in ((mine, theirs), (theirs, mine)):
        reach = rng.choice([6, 7, 12, 24, BAR, BAR])
        free = [point for point in range(1, reach + 1) if BAR - point not in other] or [BAR]
        for point in rng.choices(free, k=rng.choice([1, 2, 5, 15, 15, 15])):
            side[point] = side.get(point, 0) + 1
    return Position.of(mine, theirs)


def random_action(match, rng):
    now = match.situation
    if match.between_games:
        return Opening((tuple(rng.sample(range(1, 7), 2)),))
    if now.doubled:
        return (Take if rng.random() < 0.8 else Drop)(now.to_act)
    if now.dice:
        plays = legal_plays(now.position, now.dice)
        return Move(now.turn, rng.choice(plays).steps if plays else ())
    if now.may_double and rng.random() < 0.03:
        return Double(now.turn)
    return Roll(now.turn, random_dice(rng))


def random_log(length, seed):
    """The actions of a whole match, played at random."""
    rng, match, log = Random(seed), Match.to(length), []
    while not match.over:
        log.append(random_action(match, rng))
        match = match.after(log[-1])
    return log
