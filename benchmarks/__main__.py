"""`make bench`: every figure beside its target, worst gap first. See docs/performance.md."""

import argparse
import asyncio
import sys
from functools import cache
from pathlib import Path
from time import time

from benchmarks import (
    analysis,
    drawing,
    interactions,
    load,
    plays,
    practice_times,
    records,
    replay_wait,
    report_wait,
    terminal,
    tournament,
    turns,
)
from benchmarks.figures import Figure, table
from tests.samples import DATA

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", help="only these parts")
parser.add_argument("--seconds", type=float, default=300, help="of each load")
parser.add_argument("--seed", type=int, default=int(time()), help="usually a fresh one")
parser.add_argument(
    "--matches",
    type=Path,
    nargs="+",
    default=sorted(DATA.glob("selfplay/*.mat"))[:4],
    help="files to analyse",
)
given = parser.parse_args()
boards = cache(lambda: drawing.measure(given.seed))


def board() -> list[Figure]:
    ours, theirs, largest, usual = boards()
    return [
        Figure(
            f"A board ({1000 * ours:.2f} ms): speed beside gnubg's export",
            theirs / ours,
            "x",
            20,
            at_least=True,
        ),
        Figure("A board: median picture", usual / 1000, "KB", 40),
        Figure("A board: largest picture", largest / 1000, "KB", 80),
    ]


def judging() -> list[Figure]:
    found = analysis.measure(given.matches)
    return [
        Figure(
            "backgammon-bot analyse: CPU against gnubg 2-ply",
            found.command_cpu / found.gnubg_cpu,
            "x",
            0.5,
        ),
        Figure(
            f"Analysing matches: its {found.big_losses} big losses that we flag",
            100 * found.flagged,
            "%",
            98,
            at_least=True,
        ),
    ]


PARTS = {
    "board": board,
    "plays": plays.figures,
    "turn": lambda: asyncio.run(turns.cost(boards()[1], given.seed)),
    "worst": lambda: asyncio.run(turns.worst_roll()),
    "long": lambda: asyncio.run(turns.long_match(given.seed)),
    "interactions": lambda: asyncio.run(interactions.figures(given.seed)),
    "terminal": lambda: terminal.figures(given.matches[0]),
    "records": lambda: asyncio.run(records.figures(given.seed)),
    "practice": lambda: asyncio.run(practice_times.figures(given.seed)),
    "replay": lambda: asyncio.run(replay_wait.figures(given.seed)),
    "report": lambda: asyncio.run(report_wait.figures(given.seed)),
    "tournament": lambda: asyncio.run(tournament.figures(given.seed)),
    "load": lambda: asyncio.run(load.steady(given.seconds, given.seed)),
    "busy": lambda: asyncio.run(load.busy(given.seconds, given.seed)),
    "analysis": judging,
}
if unknown := set(given.parts) - PARTS.keys():
    parser.error(f"no part {', '.join(unknown)}: choose from {', '.join(PARTS)}")
measured = []
for name in given.parts or PARTS:
    print(f"Measuring {name}, with seed {given.seed}", file=sys.stderr)
    measured += PARTS[name]()
print(table(measured))
