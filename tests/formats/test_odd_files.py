"""Files with the quirks of real ones, packed files, and files that stop early."""

import gzip
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from bot.formats import MAX_FILE_BYTES, FormatError, read_match
from bot.rules import Ending, Ruleset
from tests.formats.test_matches import OPENING, flaws, game, read, results
from tests.samples import DATA

MATCH = (DATA / "selfplay" / "selfplay-04.mat").read_bytes()
NACKGAMMON = Ruleset(variant="nackgammon")
GALAXY = '; [Site "BackgammonGalaxy"]'


def odd(name):
    return (DATA / "odd-files" / name).read_bytes()


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(packed := BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("name", "length", "rules", "winner", "entries", "ending"),
    [
        ("joined-row.txt", 3, Ruleset(), 1, 3, None),
        ("stray-heading.mat", 3, Ruleset(), 0, 3, None),
        ("gnubg.sgf", 3, Ruleset(), 0, 4, Ending.DROPPED),
        ("jacoby.mat", 0, Ruleset(jacoby=True), 0, 7, Ending.DROPPED),
        ("nackgammon-setup.mat", 3, NACKGAMMON, 0, 4, None),
        ("galaxy-money.txt", 0, Ruleset(jacoby=True), 0, 4, Ending.DROPPED),
        ("blank-start.xg", 1, Ruleset(), 0, 1, Ending.RESIGNED),
        ("filled-start.xg", 1, Ruleset(), 0, 1, Ending.RESIGNED),
        ("site-resigned.sgf", 1, Ruleset(), 0, 2, None),
        ("site-nackgammon.sgf", 1, NACKGAMMON, 0, 2, None),
    ],
)
def test_odd_files(name, length, rules, winner, entries, ending):
    record = read_match(odd(name))
    (only,) = record.games
    assert (record.length, record.rules, results(record)) == (length, rules, [(winner, 1)])
    assert (len(only.entries), only.ending, flaws(record)) == (entries, ending, [])
    assert (only.number, only.opening.position) == (1, rules.start)
    assert {(e.situation.length, e.situation.rules) for e in only.entries} == {(length, rules)}


def test_only_galaxy_s_lone_games_to_4_8_or_16_are_money_games():
    first, second = game(*OPENING, "Wins 1"), game(*OPENING, "Wins 3", number=2, score=(1, 0))
    assert read(first, length=8, tags=GALAXY).remarks == ("galaxy_money",)
    assert read(first, length=8).length == 8
    assert read(first, length=7, tags=GALAXY).length == 7
    assert read(first, second, length=4, tags=GALAXY).length == 4


@pytest.mark.parametrize(
    "text",
    [
        '; [Variation "NackGammon"]\n' + game(*OPENING),
        game("43: 23/16", "21: 23/20"),
        game(*OPENING, "Wins 1") + game("43: 23/16", "21: 23/20", number=2, score=(1, 0)),
        game() + "; Set Pos=-bb---D-C---dD---c-d---BB-/0\n  1) 31: 8/5 6/5\n",
    ],
)
def test_nackgammon_is_known_by_its_name_its_plays_or_its_board(text):
    record = read(text)
    assert (record.rules, flaws(record)) == (NACKGAMMON, [])
    assert {game.opening.position for game in record.games} == {Ruleset(variant="nackgammon").start}


def test_a_match_without_the_cube_has_no_crawford_game():
    games = game(*OPENING, "Wins 2"), game(*OPENING, number=2, score=(2, 0))
    record = read(*games, length=3, tags='; [CubeLimit "1"]')
    assert record.rules == Ruleset(cube=False)
    assert not record.games[1].opening.crawford
    assert read(game(*OPENING, "Doubles => 2"), tags='; [CubeLimit "1"]').rules.cube


@pytest.mark.parametrize(
    ("cells", "ending"),
    [
        (["65: ???", "Wins 1 point"], Ending.RESIGNED),
        (["Wins 1 point", "Resigns"], Ending.RESIGNED),
        (["Forfeits", "Wins 7 points"], Ending.CONCEDED),
        (["Losses 1 point", "Wins 1 point"], None),
        (["65: ???", "21: 13/10", "Wins 1 point"], None),
        (["65: ???"], None),
    ],
)
def test_an_ending_is_given_only_where_the_file_says(cells, ending):
    assert read(game(*OPENING, *cells)).games[0].ending == ending


def test_a_file_cut_anywhere_after_its_first_play_is_read_as_far_as_it_goes():
    whole = read_match(MATCH)
    assert whole.remarks == ()
    played = [entry for game in whole.games for entry in game.entries]
    for end in range(MATCH.index(b"  2)"), MATCH.rindex(b")"), 13):
        record = read_match(MATCH[:end])
        assert record.remarks == ("cut_short",)
        assert "illegal" not in [flaw for *_, flaw in flaws(record)]
        entries = [entry for game in record.games for entry in game.entries][:-1]
        assert entries == played[: len(entries)]


def test_a_money_session_is_cut_short_only_inside_a_game():
    assert read(game(*OPENING, "Wins 1 point"), length=0).remarks == ()
    assert read(game(*OPENING), length=0).remarks == ("cut_short",)


@pytest.mark.parametrize(
    "packed",
    [
        zipped({"match.txt": MATCH}),
        zipped({"club/": "", "club/Final.MAT": MATCH, "__MACOSX/club/._Final.MAT": "\0"}),
        zipped({"readme.txt": "Our final", "final.mat": MATCH}),
        gzip.compress(MATCH),
    ],
    ids=range(4),
)
def test_a_packed_match_is_the_match_inside(packed):
    assert read_match(packed) == read_match(MATCH)


def test_a_zip_made_by_another_program():
    inside = ZipFile(BytesIO(odd("match.zip"))).read("match.mat")
    assert read_match(odd("match.zip")) == read_match(inside)


def with_password(packed):
    flags = packed.index(b"PK\x01\x02") + 8
    return packed[:flags] + b"\x01" + packed[flags + 1 :]


REFUSALS = {
    "empty": b"",
    "FIBS oldmoves.*export the match as a .mat": odd("fibs-oldmoves.txt"),
    "text or HTML export": b"The score (after 0 games) is: Ann 0, Bo 0 (match to 3 points)",
    ".rar or .7z": b"Rar!\x1a\x07\x00",
    "plain text": b"{\\rtf1\\ansi 3 point match}",
    "holds 2 match files": zipped({"a.mat": MATCH, "b.sgf": odd("gnubg.sgf")}),
    "holds no .mat": zipped({"inner.zip": odd("match.zip")}),
    "holds no": zipped({}),
    "password": with_password(zipped({"a.mat": MATCH})),
    "unusual compression": zipped({"a.mat": MATCH}, ZIP_BZIP2),
    "unpacks to over 2 MB": zipped({"a.mat": MATCH.ljust(MAX_FILE_BYTES + 1)}),
    "over 2 MB": gzip.compress(MATCH.ljust(MAX_FILE_BYTES + 1)),
    "damaged, and does not unpack": odd("match.zip")[:-30],
    "is cut short": odd("gnubg.sgf")[:-9],
    "such as Go": b"(;GM[1]FF[4]SZ[19];B[pd])",
    "more than one match": odd("gnubg.sgf") * 2,
    "hypergammon": odd("gnubg.sgf").replace(b"RU[", b"RU[Hypergammon3:"),
    "one position, and not a match": b"(;FF[4]GM[6];PL[B]AE[a:y]AW[b][b]AB[w][w];PL[B]DI[31])",
    "beavers": odd("gnubg.sgf").replace(b"drop", b"double"),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_file_that_is_not_read_is_named(cause):
    with pytest.raises(FormatError, match=cause):
        read_match(REFUSALS[cause])
