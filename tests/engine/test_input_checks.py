"""What the engine refuses before any worker is asked."""

import pickle

import pytest

from bot.engine import Engine, EngineError
from bot.engine.input_checks import check_entry
from bot.engine.input_errors import UnknownRulesError
from bot.formats import Entry
from bot.rules import Cube, Match, Position, Situation, legal_plays
from bot.rules.actions import Double, Move
from tests.rules.variants import add_sprint


async def test_the_engine_refuses_a_variant_that_it_does_not_know(monkeypatch):
    engine, now = Engine(workers=0), Situation(dice=(3, 1), rules=add_sprint(monkeypatch))
    entry = Entry(now, Move(0, legal_plays(now.position, now.dice)[0].steps))
    for question in (engine.hint(now, 1), engine.judge(entry), engine.decide(Match(now, 1), 0, 5)):
        with pytest.raises(UnknownRulesError, match="does not know the rules of this variant"):
            await question


@pytest.mark.parametrize(
    ("now", "action", "words"),
    [
        (Situation(cube=Cube(3, 0)), Double(0), "No cube shows 3."),
        (
            Situation(length=27),
            Double(0),
            "The engine knows matches of up to 25 points, and this one is to 27.",
        ),
        (
            Situation(Position.of({6: 1}, {})),
            Double(0),
            "That game is over: one side has borne off every checker.",
        ),
        (Situation(), Move(0, ()), "A play needs a roll, and a cube action comes before one."),
        (
            Situation(dice=(3, 1)),
            Move(0, ()),
            "That play cannot be judged. This roll can be played, so it must be.",
        ),
    ],
)
def test_a_refusal_says_why_even_after_pickling(now, action, words):
    with pytest.raises(EngineError) as refused:
        check_entry(Entry(now, action))
    assert str(pickle.loads(pickle.dumps(refused.value))) == words
