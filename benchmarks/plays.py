"""Legal plays, beside gammonview's generator, on the cases that came up in play."""

from collections.abc import Callable
from time import process_time
from timeit import repeat

from gvformat import legality

from benchmarks.figures import Figure
from bot.formats import read_position
from bot.rules import BAR, legal_plays
from tests.samples import cases


def figures() -> list[Figure]:
    played = [case for case in cases("legal-plays") if case["source"] == "played"]
    ours = [(read_position(case["position"]).position, case["dice"]) for case in played]
    theirs = [
        (
            [0, *position.mine[1:]],
            [0, *position.theirs[BAR - 1 : 0 : -1], position.theirs[BAR]],
            *dice,
        )
        for position, dice in ours
    ]

    def seconds(run: Callable[[], object]) -> float:
        return min(repeat(run, timer=process_time, number=1, repeat=5))

    peer = seconds(lambda: [legality.legal_plays(*case) for case in theirs])
    listed = seconds(lambda: [legal_plays(*case) for case in ours])
    return [Figure("Legal plays: speed beside gammonview", peer / listed, "x", 2, at_least=True)]
