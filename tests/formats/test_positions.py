from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats import FormatError, gnubg_id, position_id, read_position, xgid
from bot.rules import START, Situation
from tests.samples import cases

BOARD = "-b----E-C---eE---c-e----B-"


def test_ids_read_as_gnubg_reads_them():
    for case in cases("position-ids"):
        for text in (case["xgid"], case["gnubg_id"]):
            now = read_position(text)
            owner = {None: None, now.turn: "mover", 1 - now.turn: "opponent"}[now.cube.owner]
            assert position_id(now.position) == case["position"]
            assert sorted(now.dice or []) == sorted(case["dice"] or [])
            assert (now.cube.value, owner) == (case["cube"], case["cube_owner"])
            assert [now.score[now.turn], now.score[1 - now.turn]] == case["score"]
            assert (now.length, now.crawford) == (case["length"], case["crawford"])


def test_ids_are_written_as_gnubg_writes_them():
    for case in cases("position-ids"):
        situation = read_position(case["xgid"])
        assert xgid(situation) == case["xgid"]
        assert gnubg_id(situation) == case["gnubg_id"]


def test_a_double_on_offer_survives_both_ids():
    doubled = Situation(doubled=True, turn=1)
    assert read_position(xgid(doubled)) == read_position(gnubg_id(doubled)) == doubled


@pytest.mark.parametrize(
    "text",
    [
        f"{BOARD}:0:0:1:31:0:0:0:0:10",
        f" `xgid={BOARD}:0:0:1:31:0:0:3:0` ",
        "XGID=-b——E-C—-eE—-c-e——B-:0:0:1:31:0:0:0:0:10",
        "4HPwATDgc/ABMA:cIkFAAAAAAAA",
        "4HPwATDgc/ABMA cIkFAAAAAAAA",
        "cIkFAAAAAAAA:4HPwATDgc/ABMA",
        "GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n Match ID   : cIkFAAAAAAAA",
    ],
)
def test_ids_as_people_paste_them(text):
    assert read_position(text) == Situation(START, 1, (3, 1))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "not an XGID"),
        (f"XGID={BOARD}", "incomplete"),
        (f"XGID={BOARD}-:0:0:1:31:0:0:0:0:10", "incomplete"),
        (f"XGID={BOARD.replace('C', 'D')}:0:0:1:31:0:0:0:0:10", "16 checkers"),
        (f"XGID=A{BOARD[1:]}:0:0:1:31:0:0:0:0:10", "opponent's bar"),
        (f"XGID={BOARD}:0:0:1:71:0:0:0:0:10", "1 to 6"),
        (f"XGID={BOARD}:0:0:1:00:7:0:0:5:10", "already over"),
        (f"XGID={BOARD}:0:0:1:00:1:0:1:5:10", "Crawford"),
        (f"XGID={BOARD}:99:1:1:00:0:0:0:0:10", "cube"),
        ("//////////////", "checkers"),
        ("4HPwATDgc/ABMA:cIkF", "12 characters"),
        ("x" * 1000, "too long"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        read_position(text)


@given(
    st.sampled_from(cases("position-ids")), st.integers(0, 70), st.text("-:09ADaz/+", max_size=3)
)
def test_a_damaged_id_is_refused_or_is_a_possible_position(case, at, damage):
    for text in (case["xgid"], case["gnubg_id"]):
        with suppress(FormatError):
            situation = read_position(text[:at] + damage + text[at + 1 :])
            assert sum(situation.position.mine) == sum(situation.position.theirs) == 15
            assert read_position(xgid(situation)) == situation
