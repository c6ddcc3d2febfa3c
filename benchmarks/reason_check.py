"""How often a mistake gets a reason, and whether each is true.

python -m benchmarks.reason_check FILE...
"""

import asyncio
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from random import Random

from benchmarks.figures import Figure, table
from bot.coach.reasons import reasons
from bot.coach.report import entries_of
from bot.engine import BLUNDER, Engine, Verdict
from bot.formats import Entry, read_match
from bot.rules import legal_plays
from tests.coach.counting import FIGURES, holds


def measure(judged: Iterable[tuple[Entry, Verdict]]) -> list[Figure]:
    """Check the reasons for each best play, against the play made or else a random one."""
    rng = Random(0)
    decisions = claims = true = blunders = explained = 0
    for entry, verdict in judged:
        if verdict.play_loss is None:
            continue
        now, made = entry.situation, entry.action.steps
        other = rng.choice(legal_plays(now.position, now.dice)).steps
        plays = (verdict.best, made) if verdict.best else (made, other)
        chances = verdict.best_chances, verdict.made_chances
        found = reasons(now, *plays, *chances)
        decisions += bool(found)
        claims += len(found)
        true += sum(holds(reason, now.position, *plays, chances) for reason in found)
        if verdict.play_loss >= BLUNDER:
            blunders += 1
            explained += any(reason.fact not in FIGURES for reason in found)
    counted = f"{claims} claims on {decisions} decisions, true by brute force"
    return [
        Figure(counted, 100 * true / claims, "%", 100, at_least=True),
        Figure(
            f"{blunders} checker blunders, with a reason on the board",
            100 * explained / blunders,
            "%",
            90,
            at_least=True,
        ),
    ]


async def _judge(files: list[bytes]) -> list[tuple[Entry, Verdict]]:
    engine, judged = Engine(os.cpu_count() or 1), []
    try:
        for file in files:
            entries = entries_of(read_match(file))
            judged += zip(entries, await engine.judge_all(entries, user=0), strict=True)
    finally:
        await engine.close()
    return judged


if __name__ == "__main__":
    files = [Path(name).read_bytes() for name in sys.argv[1:]]
    print(table(measure(asyncio.run(_judge(files)))))
