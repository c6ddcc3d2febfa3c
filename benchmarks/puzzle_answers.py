"""The shipped puzzles' answers beside GNU Backgammon's: python -m benchmarks.puzzle_answers"""

from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import json
from msgspec.structs import replace

from bot.coach.marking import Solution
from bot.coach.puzzles import SHIPPED, shipped
from bot.coach.report import Choice
from bot.formats import gnubg_id, xgid
from bot.rules import parse_play
from bot.rules.actions import Double, Drop, Move, Take
from tests.formats.gnubg import run_gnubg

_AT_A_TIME = 10

# Run inside gnubg. Up to 12 plays within 0.3 of its first choice are searched at 2-ply.
_SCRIPT = """
import json
import gnubg

for setting in (
    "threads 1",
    "automatic roll off",
    "player 0 human",
    "player 1 human",
    "evaluation chequerplay evaluation plies 2",
    "evaluation cubedecision evaluation plies 2",
    "evaluation movefilter 2 0 0 12 0.3",
):
    gnubg.command("set " + setting)
answers = []
for position_id, jacoby, has_dice in json.load(open("asked.json")):
    gnubg.command("set jacoby " + ("on" if jacoby else "off"))
    gnubg.command("set gnubgid " + position_id)
    if has_dice:
        answers.append(gnubg.hint()["hint"][0]["move"])
    else:
        context = dict(gnubg.evalcontext(), plies=2, cubeful=1, prune=1)
        answers.append(gnubg.cfevaluate(gnubg.board(), gnubg.cubeinfo(), context)[1:4])
json.dump(answers, open("answers.json", "w"))
"""


def disputed(puzzles: list[Solution]) -> list[str]:
    """The IDs of those where gnubg's first choice is not the puzzle's answer."""
    found = []
    for first in range(0, len(puzzles), _AT_A_TIME):
        some = puzzles[first : first + _AT_A_TIME]
        for puzzle, answer in zip(some, _ask_gnubg(some), strict=True):
            if not puzzle.mark(_choice(puzzle, answer)).is_right:
                found.append(xgid(puzzle.situation))
    return found


def _ask_gnubg(puzzles: list[Solution]) -> list[str | list[float]]:
    """For each, its best play, or the equities of no double, a take and a drop."""
    asked = [
        (gnubg_id(replace(now, doubled=False)), now.rules.jacoby, bool(now.dice))
        for now, _ in puzzles
    ]
    with TemporaryDirectory() as folder:
        Path(folder, "asked.json").write_bytes(json.encode(asked))
        run_gnubg(_SCRIPT, Path(folder))
        return json.decode(Path(folder, "answers.json").read_bytes())


def _choice(puzzle: Solution, answer: str | list[float]) -> Choice:
    now = puzzle.situation
    if now.dice:
        return Move(now.turn, parse_play(answer, now.position, now.dice).steps)
    no_double, take, drop = answer
    if now.doubled:
        return Take(now.to_act) if take <= drop else Drop(now.to_act)
    return Double(now.turn) if min(take, drop) > no_double else None


if __name__ == "__main__":
    every = [shipped(number) for number in range(len(SHIPPED))]
    wrong, cubes = disputed(every), sum(not now.dice for now, _ in every)
    print(f"gnubg agrees on {len(every) - len(wrong)} of {len(every)} ({cubes} are of the cube)")
    print(*wrong, sep="\n")
