"""A year of puzzles from the engine's own play: python -m benchmarks.make_puzzles [SEED]

Its output is assets/puzzles.jsonl, which serves the days when a server has no blunder to offer.
Those that GNU Backgammon answers differently are left out.
"""

import asyncio
import sys
from random import Random

from msgspec import json
from msgspec.structs import replace

from benchmarks.puzzle_answers import disputed
from bot.coach.marking import Solution
from bot.engine import Engine
from bot.formats import xgid
from bot.rules import SINGLE_GAME, Match, Situation
from bot.rules.actions import Double, Move, Opening, Roll

_PUZZLES = 366
_WEAKER, _STRONGER = 2, 4  # levels: where they play a roll differently, it may make a puzzle
_OBVIOUS = 0.25  # an answer that leads by more equity than this is no puzzle
_PLAYS_FROM_A_GAME = 2


async def make(rng: Random) -> list[Solution]:
    engine, made = Engine(), {}
    while len(made) < _PUZZLES:
        plays, cubes = await _candidates(engine, rng)
        for situations, most in ((plays, _PLAYS_FROM_A_GAME), (cubes, 1)):
            for situation in rng.sample(situations, len(situations)):
                if not most or len(made) == _PUZZLES or situation in made:
                    continue
                solution = Solution(situation, await engine.hint(situation, user=0))
                if solution.is_clear and solution.options[1].loss <= _OBVIOUS:
                    made[situation] = solution
                    most -= 1
    await engine.close()
    return list(made.values())


async def _candidates(engine: Engine, rng: Random) -> tuple[list[Situation], list[Situation]]:
    """Play one game. Returns its disputed rolls, and the cube decisions around each double."""
    match = Match.to(SINGLE_GAME).after(Opening((tuple(rng.sample(range(1, 7), 2)),)))
    plays, cubes, waited = [], [], {}
    while not match.over:
        now = match.situation
        action = await engine.decide(match, now.to_act, _STRONGER)
        if isinstance(action, Move) and action != await engine.decide(match, now.turn, _WEAKER):
            plays.append(now)
        elif isinstance(action, Double):
            cubes += [now, replace(now, doubled=True), waited.get(now.turn, now)]
        elif not action and now.may_double:
            waited[now.turn] = now
        match = match.after(action or Roll(now.turn, (rng.randint(1, 6), rng.randint(1, 6))))
    return plays, cubes


if __name__ == "__main__":
    puzzles = asyncio.run(make(Random(int(sys.argv[1]) if sys.argv[1:] else 0)))
    left_out = disputed(puzzles)
    print(f"gnubg disputes {len(left_out)} of {len(puzzles)}", file=sys.stderr)
    for situation, hint in puzzles:
        if xgid(situation) not in left_out:
            print(json.encode([xgid(situation), hint]).decode())
