import pytest

from bot.rules import START, Cube, Position, PositionError, Situation, check_situation


@pytest.mark.parametrize(
    ("situation", "cause"),
    [
        (Situation(Position((1, *START.mine[1:]), START.theirs)), "15 checkers"),
        (Situation(dice=(0, 3)), "1 to 6"),
        (Situation(dice=(1, 3), doubled=True), "before the roll"),
        (Situation(cube=Cube(3, 0)), "No cube shows 3"),
        (Situation(score=(-1, 0), length=3), "below 0"),
        (Situation(score=(3, 0), length=3), "already over"),
        (Situation(length=3, crawford=True), "Crawford"),
    ],
)
def test_an_impossible_situation_is_refused_with_its_cause(situation, cause):
    with pytest.raises(PositionError, match=cause):
        check_situation(situation)
