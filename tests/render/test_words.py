"""Names on the board, and its alt text."""

# ruff: noqa: RUF001 - Hebrew letters are meant as Hebrew letters

import re
from functools import partial
from random import Random

import pytest
from bidi import get_display

from bot.language import ENGLISH
from bot.render import describe_board
from bot.render.direction import as_drawn
from bot.render.layout import PLAYER_BAR, WIDTH
from bot.render.lettering import fitted, lettering
from bot.render.names import legible, legible_name
from bot.rules import (
    BAR,
    MAX_CUBE,
    OFF,
    Cube,
    Ending,
    Position,
    Result,
    Ruleset,
    Situation,
    Step,
    Win,
)
from tests.render.pictures import board, changed
from tests.samples import random_position


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Mehmet Öztürk", "Mehmet Öztürk"),
        ("Nguyễn Дмитрий Νίκος", "Nguyễn Дмитрий Νίκος"),
        ("山田たろう 김민준 张伟", "山田たろう 김민준 张伟"),
        ("\U0001d4d5\U0001d4ea\U0001d4f7", "Fan"),
        ("Ann 🎲🔥", "Ann"),
        ("🔥", "fire"),
        ("Z\u0337\u0322\u0363q\u0336\u0353", "Zq"),
        ("דָּוִד", "\u2068דוד\u2069"),
        ("\u2069مُحَمَّد", "\u2068محمد\u2069"),
        ("گل\u200cپری", "\u2068گل\u200cپری\u2069"),
        ("\u200c\u200c\u2068", "White"),
        ("राम", "ram"),
        ("two\nlines\u202e", "two lines"),
        ("", "White"),
        ("\u3164\u200b\u2800 ", "White"),
    ],
)
def test_a_name_is_kept_where_the_fonts_can_set_it_and_spelled_out_where_not(name, shown):
    assert legible_name(name, "White") == shown
    assert not changed(*(board(Situation(), names=(each, "Bo")) for each in (name, shown)))


def test_no_character_comes_out_as_a_box():
    box = lettering("\U0010fffe", 20)
    assert box.getbbox()
    for code in [*range(0, 0x3400, 7), *range(0x590, 0x700), *range(0x3400, 0x32000, 211)]:
        for character in as_drawn(legible(chr(code) * 3)):
            assert lettering(character, 20).tobytes() != box.tobytes(), hex(code)


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("דוד כהן (אבא)", "(אבא) ןהכ דוד"),
        ("علي", "\ufef2\ufee0\ufecb"),  # final yeh, medial lam, initial ain
        ("گل\u200cپر", "\ufeae\ufb58\ufede\ufb94"),  # the lam is final, and the peh initial
        ("Dan דן 99", "Dan 99 ןד"),
        ("דן Dan", "Dan ןד"),
    ],
)
def test_a_name_runs_its_own_way_and_leaves_a_score_beside_it_in_order(name, drawn):
    assert as_drawn(f"1. {legible_name(name, '')} 0 - 25") == f"1. {drawn} 0 - 25"


@pytest.mark.parametrize(
    ("name", "cut"),
    [
        ("Alexandra the Great", "Alexan…"),
        ("אברהם יצחק רוזנברג", "\u2068אברהם…\u2069"),
        ("Al אברהם יצחק", "Al \u2068אבר…\u2069"),
        ("דן Alexandra", "\u2068דן \u2068Alex…\u2069\u2069"),
    ],
)
def test_a_long_name_keeps_its_start_and_has_the_ellipsis_where_it_was_cut(name, cut):
    expected = lettering(cut, 40)
    assert fitted(legible_name(name, ""), expected.width, 40) == expected


@pytest.mark.parametrize("name", ["عبدالرحمن بن محمد آل الشيخ", "Ali علي 99 جميل", "W" * 32])
def test_a_fitted_name_never_passes_its_width(name):
    assert all(fitted(legible_name(name, ""), n, 44, 36).width <= n for n in range(40, 700, 13))


@pytest.mark.parametrize("name", ["علي", "דן", "\u202eAnn", "\u2069דן\u2067", "٤٢"])
def test_a_name_in_alt_text_leaves_the_numbers_beside_it_in_order(name):
    shown = get_display(describe_board(ENGLISH, Situation(), names=(name, name)), base_dir="L")
    assert shown.count("), 167 pips: 2 on ") == 2


@pytest.mark.parametrize(
    "name", ["W" * 32, "龘" * 32, "\ufdfa" * 100_000, "a" + "\u0301" * 5000], ids=len
)
@pytest.mark.parametrize("result", [None, Result(1, Win.BACKGAMMON, MAX_CUBE)])
def test_a_long_name_leaves_the_pips_and_score_alone(name, result):
    situation = Situation(doubled=True, score=(24, 23), length=25)
    short, long = (
        board(situation, names=(each, each), result=result, viewer=0).crop(
            (0, 0, WIDTH, PLAYER_BAR)
        )
        for each in ("Al", name)
    )
    assert changed(short, long)[2] < WIDTH - 320


def test_alt_text_gives_the_whole_situation():
    situation = Situation(turn=1, dice=(1, 3), cube=Cube(2, 0), score=(3, 2), length=7)
    assert describe_board(ENGLISH, situation, names=("Ann", "Bo"), draft=(Step(8, 5),)) == (
        "Backgammon board, in Black's point numbers. Black to move 3-1. Moved so far: 8/5. "
        "Black (Bo), 164 pips: 2 on 24, 5 on 13, 2 on 8, 5 on 6, 1 on 5. "
        "White (Ann), 167 pips: 2 on 1, 5 on 12, 3 on 17, 5 on 19. "
        "Cube at 2, owned by White. Match to 7: White 3, Black 2."
    )


@pytest.mark.parametrize(
    ("situation", "result", "words"),
    [
        (Situation(doubled=True), None, "Black to take or drop"),
        (Situation(doubled=True, cube=Cube(2, 0)), None, "White doubles to 4"),
        (Situation(length=3, score=(2, 0), crawford=True), None, "Crawford game"),
        (Situation(), Result(1, Win.GAMMON, 2), "Black wins: gammon, 4 points"),
    ],
)
def test_alt_text_tells_of_doubles_crawford_and_the_result(situation, result, words):
    assert words in describe_board(ENGLISH, situation, result=result)


@pytest.mark.parametrize(
    ("ending", "in_a_match", "in_a_single_game"),
    [
        (Ending.BORNE_OFF, *["White bore off every checker. White wins: backgammon, 3 points"] * 2),
        (Ending.RESIGNED, *["Black resigned. White wins: backgammon, 3 points"] * 2),
        (Ending.CONCEDED, "Black conceded. White wins the match", "conceded. White wins 3 points"),
        (Ending.OUT_OF_TIME, "of time. White wins the match", "of time. White wins 3 points"),
        (Ending.AWARDED, "was awarded. White wins the match", "awarded. White wins 3 points"),
    ],
)
def test_alt_text_says_how_a_game_ended(ending, in_a_match, in_a_single_game):
    result = Result(0, Win.BACKGAMMON, 1, ending)
    assert in_a_match in describe_board(ENGLISH, Situation(length=7), result=result)
    assert in_a_single_game in describe_board(ENGLISH, Situation(), result=result)


def test_a_cancelled_board_asks_nobody_to_act():
    rolled, doubled = Situation(dice=(3, 1)), Situation(doubled=True)
    for show in (partial(describe_board, ENGLISH), board):
        assert show(rolled, cancelled=True, viewer=0) == show(doubled, cancelled=True, viewer=0)
        assert show(rolled, cancelled=True) != show(Situation())
    assert "Cancelled, with no result" in describe_board(ENGLISH, rolled, cancelled=True)


@pytest.mark.parametrize(
    ("situation", "terms"),
    [
        (Situation(rules=Ruleset(cube=False)), "on 19. Single game, no cube."),
        (Situation(rules=Ruleset(jacoby=True)), "Single game, Jacoby rule."),
        (Situation(rules=Ruleset(variant="nackgammon")), "Nackgammon."),
        (Situation(length=5, rules=Ruleset(variant="nackgammon")), "Nackgammon to 5:"),
        (Situation(length=5, crawford=True), "Crawford game of a match to 5:"),
    ],
)
def test_unusual_rules_are_named(situation, terms):
    assert terms in describe_board(ENGLISH, situation)
    assert changed(board(situation), board(Situation(length=situation.length)))[1] < PLAYER_BAR


def test_the_position_reads_back_from_alt_text_within_discords_limit():
    rng = Random(4)
    strewn = Position.of(*[dict.fromkeys([*range(1, 13), BAR], 1)] * 2)
    for position in [strewn, *(random_position(rng) for _ in range(200))]:
        situation = Situation(position, 0, (6, 5), Cube(MAX_CUBE, 1), score=(24, 24), length=25)
        text = describe_board(ENGLISH, situation, names=("x" * 5000, "y" * 5000))
        assert len(text) <= 1024
        sides = re.findall(r"pips?: ([^.]*)", text)
        for side, listed, flip in zip((position.mine, position.theirs), sides, (0, 1), strict=True):
            places = {f"on {BAR - n if flip else n}": n for n in range(1, BAR)}
            places |= {"on the bar": BAR, "borne off": OFF}
            read = {places[place]: int(n) for n, place in re.findall(r"(\d+) ([^,]+)", listed)}
            assert read == {point: checkers for point, checkers in enumerate(side) if checkers}
