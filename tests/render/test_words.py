"""Names on the board, and its alt text."""

import re
import unicodedata
from random import Random

import pytest

from bot.render import describe_board
from bot.render.layout import PLAYER_BAR, WIDTH
from bot.render.lettering import lettering
from bot.render.names import legible, legible_name
from bot.rules import BAR, MAX_CUBE, OFF, Cube, Position, Result, Situation, Step, Win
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
        ("דוד", "dvd"),
        ("محمد", "mhmd"),
        ("राम", "ram"),
        ("two\nlines\u202e", "two lines"),
        ("", "White"),
        ("\u3164\u200b\u2800 ", "White"),
    ],
)
def test_a_name_is_kept_where_the_fonts_can_set_it_and_spelled_out_where_not(name, shown):
    assert legible_name(name, "White") == shown
    assert not changed(*(board(Situation(), names=(each, "Bo")) for each in (name, shown)))


def test_no_character_comes_out_as_a_box_or_needs_reordering():
    box = lettering("\U0010fffe", 20)
    assert box.getbbox()
    for code in [*range(0, 0x3400, 5), *range(0x3400, 0x32000, 211)]:
        for character in legible(chr(code)):
            assert lettering(character, 20).tobytes() != box.tobytes(), hex(code)
            assert unicodedata.bidirectional(character) not in ("R", "AL"), hex(code)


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
    assert describe_board(situation, names=("Ann", "Bo"), draft=(Step(8, 5),)) == (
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
    assert words in describe_board(situation, result=result)


def test_the_position_reads_back_from_alt_text_within_discords_limit():
    rng = Random(4)
    strewn = Position.of(*[dict.fromkeys([*range(1, 13), BAR], 1)] * 2)
    for position in [strewn, *(random_position(rng) for _ in range(200))]:
        situation = Situation(position, 0, (6, 5), Cube(MAX_CUBE, 1), score=(24, 24), length=25)
        text = describe_board(situation, names=("x" * 5000, "y" * 5000))
        assert len(text) <= 1024
        sides = re.findall(r"pips: ([^.]*)", text)
        for side, listed, flip in zip((position.mine, position.theirs), sides, (0, 1), strict=True):
            places = {f"on {BAR - n if flip else n}": n for n in range(1, BAR)}
            places |= {"on the bar": BAR, "borne off": OFF}
            read = {places[place]: int(n) for n, place in re.findall(r"(\d+) ([^,]+)", listed)}
            assert read == {point: checkers for point, checkers in enumerate(side) if checkers}
