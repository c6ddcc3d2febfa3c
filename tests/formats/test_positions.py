from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats import FormatError, gnubg_id, position_id, read_position, xgid
from bot.rules import START, Ruleset, Situation
from tests.formats.gnubg import run_gnubg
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


@pytest.mark.parametrize("case", cases("pasted-ids"), ids=lambda case: case["kind"])
def test_pasted_ids(case):
    if "refuse" in case:
        with pytest.raises(FormatError, match=case["refuse"].removeprefix("the ")):
            read_position(case["pasted"])
    else:  # a GNU Backgammon ID is written for the player on roll, whichever seat they have
        assert gnubg_id(read_position(case["pasted"])) == gnubg_id(read_position(case["means"]))


@pytest.mark.parametrize(
    "around",
    [
        lambda text: f"What about {text} in the championship? 1 of 5",
        lambda text: "https://example.org/backgammon/?id=" + quote(text, safe=""),
        lambda text: f"<https://example.org/backgammon/{text}>",
        lambda text: text.replace(":-1:", "👎"),
    ],
)
def test_every_id_is_found_whatever_is_around_it(around):
    for case in cases("position-ids"):
        for text in (case["xgid"], case["gnubg_id"]):
            assert read_position(around(text)) == read_position(text)


@pytest.mark.parametrize("after", [": what now?", " championship", " Intermediate", " 31 to play"])
def test_a_word_after_a_position_id_is_not_its_match_id(after):
    assert read_position(f"4HPwATDgc/ABMA{after}") == Situation()


@pytest.mark.parametrize(
    ("fields", "rules", "match_id"),
    [
        ("0:0:10", Ruleset(), "cAkAAAAAAAAE"),
        ("1:0:10", Ruleset(jacoby=True), "cAkAAAAAAAAA"),
        ("0:5:0", Ruleset(cube=False), "cAmgAAAAAAAE"),
    ],
)
def test_ids_carry_the_rules(fields, rules, match_id):
    situation = read_position(text := f"XGID={BOARD}:0:0:1:00:0:0:{fields}")
    assert (situation.rules, situation.crawford) == (rules, False)
    assert (xgid(situation), gnubg_id(situation)) == (text, f"4HPwATDgc/ABMA:{match_id}")


def test_the_jacoby_rule_belongs_to_money_play():
    assert read_position(f"XGID={BOARD}:0:0:1:00:0:0:3:0:10").rules.jacoby  # with beavers
    assert read_position("4HPwATDgc/ABMA:cAkAAAAAAAAA").rules.jacoby
    assert not read_position("4HPwATDgc/ABMA:cAmgAAAAAAAA").rules.jacoby
    assert not read_position(f"XGID={BOARD}:0:0:1:00:4:0:1:5:10").rules.jacoby


def test_the_whole_block_that_gnubg_shows(tmp_path):
    text = cases("position-ids")[1]["gnubg_id"]
    commands = ["set player 0 name DarkKnight1A", f"set gnubgid {text}", "show board", "hint"]
    block = run_gnubg(f"import gnubg\nfor line in {commands!r}: gnubg.command(line)", tmp_path)
    assert read_position(block[block.rindex("GNU Backgammon") :]) == read_position(text)


def test_a_double_on_offer_survives_both_ids():
    doubled = Situation(doubled=True, turn=1)
    assert read_position(xgid(doubled)) == read_position(gnubg_id(doubled)) == doubled


@pytest.mark.parametrize(
    "text",
    [
        f"{BOARD}:0:0:1:31:0:0:0:0:10",
        f" `xgid={BOARD}:0:0:1:31:0:0:2:0` ",
        "XGID=-b——E-C—-eE—-c-e——B-:0:0:1:31:0:0:0:0:10",
        "XGID=-b––E-C–-eE–-c-e––B-:0:0:1:31:0:0:0:0:10",
        f"XGID = {BOARD[:9]}\n{BOARD[9:]} : 0 : 0:1:31:0:0:0:0:10",
        f"\u200eXGID={BOARD[:9]}\u200b{BOARD[9:]}:0:0:1:31:0:0:0:0:10".replace(":", "\\:"),
        f"{'Ann to play 31. ' * 180}XGID={BOARD}:0:0:1:31:0:0:0:0:10{' 1. 8/5 6/5' * 270}",
        f"https://example.org/r?to=%3Fxgid%3D{BOARD}:0:0:1:31:0:0:0:0:10".replace(":", "%253A"),
        "https://example.org/position/4HPwATDgc/ABMA:cIkFAAAAAAAE/board",
        "https://example.org/position/4HPwATDgc/ABMA/cIkFAAAAAAAE",
        "https://example.org/?pos=4HPwATDgc%2FABMA&match=cIkFAAAAAAAE&size=2",
        "DarkKnight1A v Bo\nPosition-ID: 4HPwATDgc/ABMA Match-ID: cIkFAAAAAAAE\nBGBlitz",
        "INTERMEDIATE problem: 4HPwATDgc/ABMA cIkFAAAAAAAE, congratulation",
        "4HPwATDgc/ABMA\uff1acIkFAAAAAAAE",
        "4HPwATDgc/ABMA:cIkFAAAAAAAE",
        "4HPwATDgc/ABMA cIkFAAAAAAAE",
        "cIkFAAAAAAAE:4HPwATDgc/ABMA",
        "GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n Match ID   : cIkFAAAAAAAE",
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
        ("x" * 6001, "too long"),
        ("4HPwATDgc/ABMA DarkKnight1A", "match ID is incomplete, or is not one"),
        ("cIkFAAAAAAAE", "position ID is missing"),
        ("4HPwATDgc/ABM:cIkFAAAAAAAE", "position ID is missing or incomplete"),
        ("Position ID: 4HPwATDgc/ABMA Match ID: cIkFAA", "match ID is incomplete"),
        ("https://example.org/backgammon/watch?v=a1B2c3D4e5F6g7", "not an XGID"),
        ("congratulating Administrating", "not an XGID"),
        (f"XGID={BOARD}:0:0:1:31:0:0:0:0:10 XGID={BOARD}:0:0:1:42:0:0:0:0:10", "more than one"),
        ("4HPwATDgc/ABMA or ZnsHAGC2bQYHAA", "more than one"),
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
