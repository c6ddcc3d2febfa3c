"""The formats' errors hold facts, and are put into words only when they are shown."""

import pickle
from typing import get_args

import pytest

from bot.formats import FormatError, read_match, read_position
from bot.formats.causes import Cause, GameCause, IdCause, LineCause
from bot.language import ENGLISH
from bot.rules import PositionCause, PositionError
from tests.rules.causes import facts_given

CAUSES = [cause for kind in get_args(Cause) for cause in kind]
SAMPLES = {"score": (5, 2), "error": PositionError(PositionCause.EMPTY_BOARD)}
# These facts are added in one place, for every cause of their kind.
PLACES = {LineCause: [{"line": 7}], GameCause: [{"game": 1, "move": 0}, {"game": 1, "move": 3}]}
HEAD = b"0 point match\nGame 1\nAnn : 0  Bo : 0\n"


@pytest.mark.parametrize("cause", CAUSES, ids=str)
def test_each_cause_is_raised_with_the_facts_that_its_sentence_needs(cause):
    assert facts_given(cause)
    for names in facts_given(cause):
        for place in PLACES.get(type(cause), [{}]):
            error = FormatError(cause, **place, **{name: SAMPLES.get(name, 2) for name in names})
            assert str(error) == error.explain(ENGLISH)
            assert str(error).endswith(".")


@pytest.mark.parametrize(
    ("rows", "facts", "words"),
    [
        (b"1) Takes\n", {"game": 1, "move": 0}, "In game 1, at its start, there is no double"),
        (b"1) 31: 8/5 6/5  Takes\n", {"game": 1, "move": 1}, "In game 1, after move 1, there is"),
        (b"1) 8/5 6/5\n", {"line": 4}, "Line 4 cannot be read: a move starts with its roll"),
    ],
)
def test_an_error_in_a_file_says_where_it_is(rows, facts, words):
    with pytest.raises(FormatError, match=f"^{words}") as refused:
        read_match(HEAD + rows)
    assert refused.value.facts == facts


def test_an_error_survives_pickling_with_the_error_inside_it():
    with pytest.raises(FormatError) as refused:
        read_position("XGID=-b----E-C---eE---c-e----C-:0:0:1:31:0:0:0:0:10")
    copy = pickle.loads(pickle.dumps(refused.value))
    assert copy.cause is IdCause.IMPOSSIBLE_POSITION
    assert str(copy) == (
        "That position is impossible. The player on roll has 16 checkers, and a side has 15."
    )
