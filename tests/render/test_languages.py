"""Pictures and their alt text in a made-up language, in which every letter is Ж."""

import re
from pathlib import Path

import pytest
from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_dir

from bot import render
from bot.formats import GameRecord
from bot.language import ENGLISH, KEYWORDS, Language
from bot.render import THEMES, describe_board, lettering, render_board, render_guide
from bot.render.replay import render_replay
from bot.render.theme import theme_title
from bot.rules import Ending, Result, Ruleset, Situation, Step, Win

# Two sentences are drawn in pieces, round a number or a name, and must allow any order.
REORDERED = {"{player} wins": "Ю {player} Я", "{count} pips": "Э {count}"}
BOARDS = [
    (Situation(dice=(3, 1)), {"draft": (Step(8, 5),)}),
    (Situation(doubled=True, length=5, rules=Ruleset(variant="nackgammon")), {}),
    (Situation(length=5, score=(4, 0), crawford=True), {}),
    (Situation(rules=Ruleset(cube=False, jacoby=True)), {"cancelled": True}),
    *((Situation(), {"result": Result(0, Win.GAMMON, 1, ending)}) for ending in Ending),
]


def translated(english):
    if isinstance(english, tuple):
        return tuple(map(translated, english))
    return REORDERED.get(english) or re.sub(r"({.*?})|[A-Za-z]", lambda m: m[1] or "Ж", english)


@pytest.fixture(scope="module")
def lang(tmp_path_factory):
    catalog, path = Catalog("de"), tmp_path_factory.mktemp("catalog") / "made_up.po"
    for *_, message, _, context in extract_from_dir(
        Path(render.__file__).parent, keywords=KEYWORDS
    ):
        catalog.add(message, translated(message), context=context)
    with path.open("wb") as file:
        pofile.write_po(file, catalog)
    return Language(ENGLISH.code, path)


@pytest.fixture
def drawn(monkeypatch):
    """Every line that is drawn or measured."""
    lines, as_drawn = [], lettering.as_drawn
    lettering.lettering.cache_clear()
    monkeypatch.setattr(lettering, "as_drawn", lambda line: lines.append(line) or as_drawn(line))
    return lines


def test_no_english_is_left_on_a_board_or_in_its_alt_text(lang, drawn):
    words = [theme_title(lang, key) for key in THEMES]
    render_guide(lang)
    for situation, options in BOARDS:
        render_board(situation, lang=lang, **options)
        words.append(describe_board(lang, situation, **options))
    assert not [each for each in drawn + words if re.search("[A-Za-z]", each)]
    assert {"Ю ", " Я", "Э", "167"} <= set(drawn)


def test_one_language_leaves_nothing_on_a_picture_in_another(lang):
    english = render_board(Situation()), render_guide(ENGLISH)
    assert not {render_board(Situation(), lang=lang), render_guide(lang)} & set(english)
    assert (render_board(Situation()), render_guide(ENGLISH)) == english


async def test_the_language_reaches_a_replays_workers(lang):
    game = GameRecord(1, (0, 0), [], 0, 1)
    assert await render_replay(lang, game) != await render_replay(ENGLISH, game)
