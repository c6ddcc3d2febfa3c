"""The rules' errors hold facts, and are put into words only when they are shown."""

import pickle
from typing import get_args

import pytest

from bot.language import ENGLISH, Language
from bot.rules import (
    BAR,
    START,
    AmbiguousPlayError,
    DoubleCause,
    PlayCause,
    PlayError,
    Position,
    RuleError,
    Situation,
    parse_play,
)
from bot.rules.causes import Cause
from tests.rules.causes import facts_given

CAUSES = [cause for kind in get_args(Cause) for cause in kind]
SAMPLES = {"score": (5, 2), "plays": ["8/4", "8/5 6/5"]}


def refusal(typed, position=START, dice=(3, 1)):
    with pytest.raises(PlayError) as refused:
        parse_play(typed, position, dice)
    return refused.value


@pytest.mark.parametrize("cause", CAUSES, ids=str)
def test_each_cause_is_raised_with_the_facts_that_its_sentence_needs(cause):
    assert facts_given(cause)
    for names in facts_given(cause):
        error = RuleError(cause, **{name: SAMPLES.get(name, 2) for name in names})
        assert str(error) == error.explain(ENGLISH)
        assert str(error).endswith((".", "?"))


def test_an_illegal_play_gives_its_cause_as_facts():
    error = refusal("24/19/13", dice=(6, 5))
    assert (error.cause, error.facts, error.dice) == (PlayCause.BLOCKED, {"point": 19}, (6, 5))
    assert error.example == parse_play(str(error.example), START, (6, 5))


def test_the_reason_against_a_double_is_a_cause():
    assert Situation(dice=(3, 1)).no_double_because() is DoubleCause.AFTER_ROLL


@pytest.mark.parametrize(
    ("typed", "dice", "words"),
    [
        ("bar/22", (3, 1), "You have no checker on the bar."),
        ("8/7", (3, 2), "8/7 is 1 pip, which you cannot make with a 3 and a 2 to play."),
        ("8/5", (2, 2), "8/5 is 3 pips, which you cannot make with a 2 to play."),
        ("13/5 6/4", (2, 2), "13/5 already uses all four moves."),
        ("13/7", (2, 2), "A double is played four times: one more 2 is still to be played."),
        ("13/11", (2, 2), "A double is played four times: three more 2s are still to be played."),
    ],
)
def test_each_form_of_a_sentence_is_chosen_by_the_facts(typed, dice, words):
    assert str(refusal(typed, dice=dice)).startswith(f"{words} With ")


def test_a_blocked_roll_has_no_example():
    closed_out = Position.of({BAR: 1}, dict.fromkeys(range(1, 7), 2))
    assert str(refusal("hello", closed_out)).endswith("With 3-1 you have no legal play.")


@pytest.mark.parametrize("typed", ["hello", "9/6 6/5", "5/8 5/6", "13/11 13/11 2x 6/4"])
def test_an_error_survives_pickling(typed):
    error = refusal(typed, dice=(2, 2) if "x" in typed else (3, 1))
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), vars(copy), str(copy)) == (type(error), vars(error), str(error))
    assert isinstance(copy, AmbiguousPlayError) == ("x" in typed)


def test_an_error_is_explained_in_the_readers_language(tmp_path):
    catalog = tmp_path / "de.po"
    catalog.write_text(
        'msgid "You have no checker on your {point} point."\n'
        'msgstr "Auf Punkt {point} steht kein Stein von dir."\n\n'
        'msgid "With {roll} you could play `{play}`."\n'
        'msgstr "Mit {roll} geht `{play}`."\n'
    )
    error = refusal("9/6 6/5")
    assert error.explain(Language("de", catalog)) == (
        "Auf Punkt 9 steht kein Stein von dir. Mit 3-1 geht `24/23 24/21`."
    )
    assert str(error).startswith("You have no checker on your 9 point.")
