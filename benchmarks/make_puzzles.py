"""Grow the shipped set of puzzles: python -m benchmarks.make_puzzles FILE TOTAL SEED

It adds positions from the engine's own play to FILE (assets/puzzles.jsonl) until that has TOTAL.
It leaves out a board that is there already, one too near the start for the guard to hide, and one
that GNU Backgammon answers differently. Servers remember puzzles by line, so no line may move.
"""

import asyncio
import sys
from pathlib import Path
from random import Random
from typing import BinaryIO

from msgspec import json
from msgspec.structs import replace

from benchmarks.puzzle_answers import disputed
from bot.coach.guard import is_exempt
from bot.coach.marking import Solution
from bot.engine import Engine
from bot.formats import read_position, xgid
from bot.rules import SINGLE_GAME, Match, Position, Situation
from bot.rules.actions import Double, Move, Opening, Roll

_WEAKER, _STRONGER = 2, 4  # levels: where they play a roll differently, it may make a puzzle
_OBVIOUS = 0.25  # an answer that leads by more equity than this is no puzzle
_PLAYS_FROM_A_GAME = 2
_AT_A_TIME = 10  # checked and written together


async def grow(file: BinaryIO, total: int, rng: Random) -> None:
    lines = file.readlines()
    seen = {read_position(json.decode(line)[0]).position for line in lines}
    engine, size, checked = Engine(), len(lines), 0
    while size < total:
        made: list[Solution] = []
        while len(made) < (wanted := min(_AT_A_TIME, total - size)):
            made += await _from_one_game(engine, rng, seen)
        left_out = disputed(made[:wanted])
        agreed = [(xgid(now), hint) for now, hint in made[:wanted] if xgid(now) not in left_out]
        file.writelines(json.encode(puzzle) + b"\n" for puzzle in agreed)
        size, checked = size + len(agreed), checked + wanted
        print(f"{size} puzzles; gnubg agrees on {size - len(lines)} of {checked} new", flush=True)
    await engine.close()


async def _from_one_game(engine: Engine, rng: Random, seen: set[Position]) -> list[Solution]:
    """Make a few puzzles from a new game, and add their boards to those `seen`."""
    plays, cubes = await _candidates(engine, rng)
    made = []
    for situations, most in ((plays, _PLAYS_FROM_A_GAME), (cubes, 1)):
        for situation in rng.sample(situations, len(situations)):
            if not most or situation.position in seen or is_exempt(situation):
                continue
            solution = Solution(situation, await engine.hint(situation, user=0))
            if solution.is_clear and solution.options[1].loss <= _OBVIOUS:
                made.append(solution)
                seen.add(situation.position)
                most -= 1
    return made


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
    with Path(sys.argv[1]).open("r+b") as puzzles:
        asyncio.run(grow(puzzles, int(sys.argv[2]), Random(int(sys.argv[3]))))
