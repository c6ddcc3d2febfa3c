"""A whole file is read, or refused by naming what stands in the way. It is never called damaged."""

import gzip

import pytest

from bot.formats import FormatError, read_file
from bot.rules import Ending, Position
from tests.formats.binary_files import (
    BGF_HEADER,
    bgf_document,
    bgf_file,
    signed,
    smile,
    xg_file,
    xg_record,
    xg_records,
)
from tests.formats.test_matches import OPENING, game, read, results
from tests.formats.test_odd_files import odd

RECORD = read(game(*OPENING, "Wins 1 point"))
XG, BGF = xg_records(RECORD), bgf_document(RECORD)
RACE = Position.of({6: 15}, {6: 15})
START = "IP[5S,3,3s,1,5s,4,2S/5s,3,3S,1,5S,4,2s[] - - w 0 0 1]"


def site(old, new):
    text = odd("site-resigned.sgf").decode()
    assert old in text
    return text.replace(old, new).encode()


def xg_with(at, record):
    return xg_file(XG[: at * 2560] + record + XG[(at + 1) * 2560 :])


@pytest.mark.parametrize(
    ("result", "winner", "points", "ending"),
    [
        ("0-1", 1, 1, None),
        ("B+Resign", 1, 1, Ending.RESIGNED),
        ("W+2R", 0, 2, Ending.RESIGNED),
        ("W+T", 0, 1, Ending.OUT_OF_TIME),
        ("*", None, 0, None),
    ],
)
def test_each_way_of_writing_an_sgf_result(result, winner, points, ending):
    record = read_file(site("1-0", result))
    assert (results(record), record.games[0].ending) == ([(winner, points)], ending)


def test_a_win_with_no_points_is_worth_the_cube():
    assert results(read_file(site("qusu]", "qusu];W[double];B[take]"))) == [(0, 2)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("SU[", START + "SU["),
        ("[length:1][game:1][ws:0][bs:0]", "[[length:1][game:1][ws:0][bs:0]]"),
        ("[length:1]", "[LENGTH:1][round:final]"),
        ("game:1", "game:0"),
        ("SU[", "CP[Ann, 2026]SU["),
        (";B[42qusu]", ";B[42qusu];W[]"),
    ],
)
def test_other_spellings_of_the_same_sgf_game(old, new):
    assert read_file(site(old, new)) == read_file(odd("site-resigned.sgf"))


def test_an_sgf_game_with_no_cube_is_cubeless_unless_at_match_point():
    assert not read_file(site("length:1", "length:5")).rules.cube
    assert read_file(site("length:1][game:1][ws:0", "length:5][game:4][ws:4")).rules.cube


def test_a_blank_xg_board_is_the_start_of_the_file_s_variant():
    assert read_file(odd("blank-start.xg")) == read_file(odd("filled-start.xg"))
    record = read(game("43: 23/16", "21: 23/20", "Wins 1 point"))
    records = xg_records(record, variant=1)
    again = read_file(xg_file(records[:2560] + xg_record(1) + records[2 * 2560 :]))
    assert again.rules.variant == "nackgammon"


REFUSALS = [
    # Variants and set-ups
    ("variant Plakoto", site("Standard", "Plakoto")),
    ("variant Fevga", site("SU[", "RU[Crawford:Fevga]SU[")),
    (r"variant \?everyone,", site("Standard", "@everyone")),
    ("hypergammon", site("Standard", "Hyper")),
    ("set up", site("SU[", START.replace("5S,3", "4S,S,2") + "SU[")),
    ("set up", site("SU[", "AW[f][f]AB[s][s]SU[")),
    ("set up", site("SU[", "AE[x]SU[")),
    ("set up", site("CV[1]", "CV[2]")),
    ("set up", site("CO[n]", "CO[w]")),
    ("more than one starting", odd("site-nackgammon.sgf") + site("game:1", "game:2")),
    ("another variant", xg_file(xg_records(RECORD, variant=4))),
    (
        "set up",
        xg_file(XG[:2560] + xg_record(1) + xg_record(2, (36, "26b", *signed(RACE))) + XG[7680:]),
    ),
    ("variant Tapa", b'; [Variant "Tapa"]\n 1 point match\n' + game(*OPENING).encode()),
    ("set up", b"1 point match\n" + game().encode() + b";set pos = ?\n 1) 31: 8/5 6/5\n"),
    # Parts that are not understood
    (r"game 1, `RE\[ann won\]` is not understood", site("1-0", "ann won")),
    (r"`W\[beaver\]`", site("31hefe", "beaver")),
    (r"`W\[31hef\]`", site("31hefe", "31hef")),
    (r"`MI\[length:one\]`", site("length:1", "length:one")),
    ("neither player's", site("W[31hefe]", "DI[31]")),
    ("bracket", site("PB[bo]", "PB[[club] b0]")),
    ("neither player's", xg_with(3, xg_record(3, (64, "i", 5), (100, "2i", 3, 1)))),
    ("impossible position.*16 checkers", xg_with(1, xg_record(1, (22, "b", 16)))),
    (".xg file is laid out", xg_with(3, xg_record(9))),
    (".xg file is laid out", xg_file(XG[2560:])),
    (".xg file is laid out", b"RGMH".ljust(8232, b"\0") + b"another game's save"),
    ("field `matchlen`", bgf_file(smile({"games": []}, []))),
    ("field `games`", bgf_file(smile(BGF | {"games": [1]}, []))),
    (".bgf file is laid out", BGF_HEADER + b'{"matchlen": 7}'),
    # Nothing to report on
    ("no games", xg_file(XG[:2560])),
    ("No move was found", site(";W[31hefe]\n;B[42qusu]", "")),
    ("No move was found", b"1 point match\n" + game("Wins 1 point").encode()),
    ("can be judged", b"1 point match\n" + game("21: 3/1 3/2", "21: 2/off 1/off").encode()),
]


@pytest.mark.parametrize(("cause", "data"), REFUSALS, ids=[cause for cause, _ in REFUSALS])
def test_a_whole_file_is_refused_by_naming_the_cause(cause, data):
    with pytest.raises(FormatError, match=cause):
        read_file(data)


@pytest.mark.parametrize(
    "data",
    [xg_file(XG), bgf_file(smile(BGF, [])), gzip.compress(odd("jacoby.mat"))],
    ids=["xg", "bgf", "gz"],
)
def test_a_file_that_fails_its_checksum_is_damaged(data):
    with pytest.raises(FormatError, match="damaged"):
        read_file(data[:-6] + bytes([data[-6] ^ 1]) + data[-5:])
