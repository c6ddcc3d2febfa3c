"""A file of one position gives what its XGID gives."""

import pytest

from bot.formats import FormatError, read_file, read_position
from tests.formats.binary_files import signed, xg_file, xg_record
from tests.formats.gnubg import run_gnubg
from tests.formats.test_odd_files import odd, zipped

BOARD = "-b---BD-B---eE---c-e----B-"  # the bottom player has made the 5 point
COUNTS = signed(read_position(f"XGID={BOARD}:0:0:1:00:0:0:0:0:10").position)


def xgp(player=1, doubled=-1, answer=-1, cube=0, dice=None, score=(2, 3), board=COUNTS):
    records = (
        xg_record(0, (92, "i", 7), (552, "i", 30), (612, "i", 10))
        + xg_record(1, (12, "2i?", *score, 6 in score))
        + xg_record(2, (12, "6i26b", player, doubled, answer, -1, -1, cube, *board))
    )
    return xg_file(records + xg_record(3, (100, "2i", *dice)) if dice else records)


@pytest.mark.parametrize("name", ["position-board.xgp", "position-blank.xgp"])
def test_an_xgp_is_the_board_of_its_cube_record(name):
    expected = read_position(f"XGID={BOARD}:0:0:1:00:0:0:0:1:10")
    assert read_file(odd(name)) == read_file(zipped({name: odd(name)})) == expected


@pytest.mark.parametrize(
    ("saved", "fields"),
    [
        ({"dice": (4, 2)}, "0:0:1:42:2:3:0"),
        ({"dice": (0, 0)}, "0:0:1:00:2:3:0"),
        ({"player": -1, "cube": -1}, "1:-1:-1:00:2:3:0"),
        ({"player": -1, "cube": 2, "dice": (6, 6)}, "2:1:-1:66:2:3:0"),
        ({"doubled": 1}, "0:0:1:D:2:3:0"),
        ({"doubled": 1, "answer": 0}, "0:0:1:00:2:3:0"),
        ({"doubled": 1, "answer": 1, "cube": 1, "dice": (2, 1)}, "2:-1:1:21:2:3:0"),
        ({"score": (6, 1)}, "0:0:1:00:6:1:1"),
    ],
)
def test_an_xgp_keeps_its_turn_roll_cube_and_score(saved, fields):
    assert read_file(xgp(**saved)) == read_position(f"XGID={BOARD}:{fields}:7:10")


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ({"dice": (7, 1)}, "1 to 6"),
        ({"score": (7, 0)}, "already over"),
        ({"score": (10**6, 0)}, "impossible score"),
        ({"cube": 2**31 - 1}, "cube is above"),
        ({"doubled": 1, "answer": 2}, "beavers"),
        ({"board": [0, 16, *[0] * 24]}, "Game 1 has an impossible position.*16 checkers"),
    ],
)
def test_an_xgp_that_cannot_be_played_says_why(saved, cause):
    with pytest.raises(FormatError, match=cause):
        read_file(xgp(**saved))


def test_a_position_saved_by_gnubg_is_the_one_that_it_had(tmp_path):
    ids = ["sGfwATDgc/ABMA:UQnqACAAGAAE", "sGfwATDgc/ABMA:MAHgACAAGAAE"]
    lines = ["set player 0 human", "new match 7"]
    for at, position_id in enumerate(ids):
        lines += [f"set gnubgid {position_id}", f"save position {at}.sgf"]
    run_gnubg(f"import gnubg\nfor line in {lines!r}: gnubg.command(line)", tmp_path)
    for at, position_id in enumerate(ids):
        assert read_file((tmp_path / f"{at}.sgf").read_bytes()) == read_position(position_id)
