"""Our use of bgsage's low-level module, held to its public API."""

import pytest
from msgspec.structs import astuple

from bot.rules import BAR, Cube, Position, Situation
from tests.engine.positions import CLOSED_OUT

bgsage = pytest.importorskip("bgsage", reason="needs bgsage: pip install '.[engine]'")
pytestmark = pytest.mark.asyncio(loop_scope="session")

HOLDING = Position.of({BAR: 1, 8: 2, 6: 4, 5: 3, 4: 3, 3: 2}, {7: 1, 6: 4, 5: 3, 3: 3, 2: 2, 1: 2})
RACE = Position.of({8: 1, 6: 4, 5: 4, 4: 3, 2: 3}, {9: 2, 6: 4, 5: 4, 4: 3, 3: 2})
STAKES = [
    ({}, {}),
    ({"turn": 1, "cube": Cube(2, 1)}, {"cube_value": 2, "cube_owner": "player"}),
    ({"turn": 1, "length": 7, "score": (5, 2)}, {"away1": 5, "away2": 2}),
    (
        {"length": 9, "score": (1, 4), "cube": Cube(2, 0)},
        {"away1": 8, "away2": 5, "cube_value": 2, "cube_owner": "player"},
    ),
]
CRAWFORD = (
    {"length": 5, "score": (3, 4), "crawford": True},
    {"away1": 2, "away2": 1, "is_crawford": True},
)


@pytest.fixture(scope="module")
def stock():
    return bgsage.BgBotAnalyzer(eval_level="3ply", parallel_threads=1)


def board(position):
    points = [position.mine[n] or -position.theirs[BAR - n] for n in range(1, BAR)]
    return [position.theirs[BAR], *points, position.mine[BAR]]


@pytest.mark.parametrize(("ours", "theirs"), [*STAKES, CRAWFORD])
async def test_equities_are_those_of_checker_play(engine, stock, ours, theirs):
    hint = await engine.hint(Situation(HOLDING, dice=(4, 2), **ours), 1)
    moves = stock.checker_play(board(HOLDING), 4, 2, jacoby=False, beaver=False, **theirs).moves
    assert len(hint.plays) == min(5, len(moves)) > 1
    for play, move in zip(hint.plays, moves, strict=False):
        assert board(HOLDING.after(play.steps)) == move.board
        assert play.equity == pytest.approx(move.equity, abs=0.0002)
        assert astuple(play.chances) == pytest.approx(move.probs.to_list(), abs=0.0002)


@pytest.mark.parametrize(
    ("position", "stakes"),
    list(zip([RACE, HOLDING.flipped(), CLOSED_OUT, RACE], STAKES, strict=True)),
)
async def test_cube_equities_are_those_of_cube_action(engine, stock, position, stakes):
    advice = (await engine.hint(Situation(position, **stakes[0]), 1)).cube
    found = stock.cube_action(board(position), jacoby=False, beaver=False, **stakes[1])
    expected = found.equity_nd, found.equity_dt, found.equity_dp
    assert (advice.no_double, advice.take, advice.drop) == pytest.approx(
        expected, abs=0.005, rel=0.002
    )
