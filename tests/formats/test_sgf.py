"""What GNU Backgammon saves is read as the match that it was given."""

import pytest

from bot.formats import read_match
from bot.rules import Ending, Ruleset
from tests.formats.gnubg import run_gnubg
from tests.formats.test_matches import flaws
from tests.samples import DATA

ROOT = "(;FF[4]GM[6]MI[length:3][game:0][ws:0][bs:0]PW[Zoë\\]]PB[Bo]RU[{rules}]RE[B+1R]"


def saved_by_gnubg(files, folder, *commands):
    lines = [
        command
        for at, file in enumerate(files)
        for command in (f'import mat "{file}"', *commands, f"save match {at}.sgf")
    ]
    run_gnubg(f"import gnubg\nfor line in {lines!r}: gnubg.command(line)", folder)
    return [read_match((folder / f"{at}.sgf").read_bytes()) for at in range(len(files))]


def boards(record):
    """All that a record says, but for the route and order of each play's steps."""
    return [
        (game.score, game.winner, [(e.situation, type(e.action), e.flaw) for e in game.entries])
        for game in record.games
    ]


def test_saved_matches_hold_the_same_games_as_their_exports(tmp_path):
    files = sorted((DATA / "selfplay").glob("*.mat"))[:8]
    files.append(DATA / "odd-files" / "nackgammon-setup.mat")
    for file, saved in zip(files, saved_by_gnubg(files, tmp_path), strict=True):
        exported = read_match(file.read_bytes())
        assert (saved.names, saved.length) == (exported.names, exported.length)
        assert [game.points for game in saved.games] == [game.points for game in exported.games]
        if saved.length:  # money play takes the Jacoby rule from GNU Backgammon's own settings
            assert boards(saved) == boards(exported)


def test_analysis_in_the_file_changes_nothing(tmp_path):
    files = [DATA / "selfplay" / "selfplay-09.mat"]
    quick = [f"set analysis {kind} evaluation plies 0" for kind in ("chequerplay", "cubedecision")]
    analysed = saved_by_gnubg(files, tmp_path, *quick, "analyse match")
    assert b"]A[" in (tmp_path / "0.sgf").read_bytes()
    assert analysed == saved_by_gnubg(files, tmp_path)


def test_an_illegal_play_in_a_real_match(shared, tmp_path):
    file = shared / "real-matches" / "tournament-01.txt"
    assert boards(saved_by_gnubg([file], tmp_path)[0]) == boards(read_match(file.read_bytes()))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_names_rules_and_a_resignation(encoding):
    text = ROOT.format(rules="NoCube:Crawford:Nackgammon") + ";W[31hefe])"
    record = read_match(text.encode(encoding))
    assert record.names == ("Zoë]", "Bo")
    assert record.rules == Ruleset(cube=False, variant="nackgammon")
    assert (record.games[0].winner, record.games[0].ending) == (1, Ending.RESIGNED)


def test_dice_entered_by_hand_count_once_and_a_last_roll_is_unrecorded():
    nodes = ";PL[W]DI[21];PL[W]DI[31];W[31hefe];B[42qusu];PL[W]DI[65])"
    record = read_match((ROOT.format(rules="Crawford") + nodes).encode())
    assert [e.situation.dice for e in record.games[0].entries] == [(3, 1), (4, 2), (6, 5)]
    assert flaws(record) == [(1, 2, "unrecorded")]
