import json
import re

import pytest
from msgspec.structs import replace

from bot.formats import FormatError, read_match, record_log, write_mat
from bot.rules import Cube, Ending, Position, Ruleset, Step, find_play
from bot.rules.actions import Move
from tests.formats.binary_files import bgf_document, bgf_file, smile, xg_file, xg_records
from tests.samples import DATA, random_log

OPENING = "31: 8/5 6/5", "42: 8/4 6/4"


def game(*cells, number=1, score=(0, 0), names=("Ann", "Bo")):
    lines = [f" Game {number}", f" {names[0]} : {score[0]:<24} {names[1]} : {score[1]}"]
    for row, at in enumerate(range(0, len(cells), 2), 1):
        left, right, *_ = *cells[at : at + 2], ""
        lines.append(f"{row:3}) {left:28} {right}")
    return "\n".join(lines) + "\n\n"


def read(*games, length=7, tags=""):
    return read_match(f"{tags}\n {length} point match\n\n{''.join(games)}".encode())


def flaws(record):
    return [
        (game.number, move, entry.flaw)
        for game in record.games
        for move, entry in zip(game.move_numbers(), game.entries, strict=True)
        if entry.flaw
    ]


def results(record):
    return [(game.winner, game.points) for game in record.games]


def test_gnubg_exports_give_the_results_that_gnubg_scored():
    stated = json.loads((DATA / "selfplay" / "results.json").read_text())
    assert len(stated) == 20
    for name, match in stated.items():
        record = read_match((DATA / "selfplay" / name).read_bytes())
        assert record.length == match["length"]
        assert results(record) == [(game["winner"], game["points"]) for game in match["games"]]
        crawford = [game.entries[0].situation.crawford for game in record.games]
        assert crawford == [game["crawford"] for game in match["games"]]
        assert flaws(record) == []


def test_real_matches_give_the_results_that_they_state(shared):
    folder, illegal, remarks = shared / "real-matches", {}, {}
    stated = json.loads((folder / "stated.json").read_text())
    assert len(stated) == 36
    for name, points in stated.items():
        record = read_match((folder / name).read_bytes())
        assert [game.points for game in record.games] == points, name
        assert None not in [game.winner for game in record.games], name
        assert (record.length == 0) == record.rules.jacoby == ("galaxy_money" in record.remarks)
        remarks |= {name: record.remarks} if record.remarks else {}
        illegal |= {(name, *flaw[:2]): 1 for flaw in flaws(record) if flaw[2] == "illegal"}
    assert list(illegal) == [("tournament-01.txt", 1, 3), ("tournament-08.txt", 3, 18)]
    money = {f"galaxy-{number:02}.txt": ("galaxy_money",) for number in (6, 7, 8, 15, 16)}
    assert remarks == money | {"tournament-08.txt": ("cut_short",)}


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("latin-1"),
        lambda text: text.encode("utf-16"),
        lambda text: f"My best match\n\n{text}\nExported today\n\x1a".encode(),
        lambda text: text.replace("25/", "Bar/").replace("/0", "/Off").replace("*", "").encode(),
        lambda text: re.sub(" +", " ", text).encode(),
        lambda text: text.replace("        ", "\t").encode(),
        lambda text: text.replace(" ", "\xa0").encode(),
    ],
)
def test_a_match_reads_the_same_however_it_was_saved(save):
    text = (DATA / "selfplay" / "selfplay-01.mat").read_text().replace("North", "Jørgen")
    record = read_match(save(text))
    assert record.names == ("Jørgen", "South")
    assert record == read_match(text.encode())


@pytest.mark.parametrize("name", ["山田太郎", "Дмитрий", "🎲🎲", "Zoë", "a:b", "Game 2", "محمد"])
def test_names_in_any_script(name):
    assert read(game(*OPENING, names=(name, "Bo"))).names == (name, "Bo")


def test_a_play_in_short_notation_becomes_one_step_for_each_die():
    entries = read(game("65: 24/13", "33: 24/21(2) 13/7")).games[0].entries
    assert entries[0].action.steps == (Step(24, 18), Step(18, 13))
    assert sorted(entries[1].action.steps) == [Step(10, 7), Step(13, 10), *[Step(24, 21)] * 2]


def test_a_checker_with_one_route_hits_on_its_way():
    entries = read(game("61: 13/7 6/5", "65: 24/13")).games[0].entries
    assert entries[1].action.steps == (Step(24, 18, True), Step(18, 13))


def test_the_cube_and_its_answers():
    record = read(game(*OPENING, "Doubles => 2", "Takes", "65: 24/13", "Doubles => 4", "Drops"))
    seen = [
        (e.situation.turn, e.situation.doubled, e.situation.cube) for e in record.games[0].entries
    ]
    assert seen[2:] == [
        (0, False, Cube()),
        (0, True, Cube()),
        (0, False, Cube(2, 1)),
        (1, False, Cube(2, 1)),
        (1, True, Cube(2, 1)),
    ]
    assert results(record) == [(1, 2)]


def test_an_illegal_play_is_flagged_and_the_game_goes_on_from_it():
    record = read(game(*OPENING, "21: 13/9", "65: 24/13", "43: 9/2"))
    assert flaws(record) == [(1, 2, "illegal")]
    assert record.games[0].entries[-1].situation.position.mine[9] == 1
    assert read_match(write_mat(record)) == record


def test_an_illegal_play_given_as_a_position():
    board = "0;-2;0;0;0;2;4;0;2;0;0;1;-4;5;0;0;0;-3;0;-6;0;0;0;0;1;0"
    illegal = f"22: Illegal play (7;0;1;0;1;Ann;Wins;0;0;0;1;0;{board};3;2;)"
    record = read(game("31: 8/5 6/5", illegal, "32: 11/6"))
    assert flaws(record) == [(1, 1, "illegal")]
    assert record.games[0].entries[2].situation.position.theirs[6] == 6


def test_nothing_is_judged_after_a_play_that_no_checker_could_make():
    record = read(game(*OPENING, "21: 15/12", "65: 24/13"), game(*OPENING, number=2))
    assert flaws(record) == [(1, 2, "illegal"), (1, 2, "unrecorded")]


@pytest.mark.parametrize(
    ("play", "flaw"), [("", "unrecorded"), ("????", "unrecorded"), ("Cannot Move", "illegal")]
)
def test_a_playable_roll_with_no_play(play, flaw):
    assert flaws(read(game(*OPENING, f"21: {play}", "65: 24/13"))) == [(1, 2, flaw)]


def test_plays_that_do_not_fit_after_a_blank_are_unrecorded_and_not_illegal():
    record = read(game(*OPENING, "21:", "65: 24/13", "43: 10/3"))
    assert flaws(record) == [(1, 2, "unrecorded"), (1, 2, "unrecorded"), (1, 3, "unrecorded")]


def test_a_double_in_the_crawford_game_is_illegal_unless_the_rule_is_off():
    games = game(*OPENING, "Wins 6"), game(*OPENING, "Doubles => 2", number=2, score=(6, 0))
    assert flaws(read(*games)) == [(2, 2, "illegal")]
    assert flaws(read(*games, tags='; [Crawford "Off"]')) == []
    assert flaws(read(games[1])) == []  # the Crawford game may be among those missing


def test_players_who_change_columns_keep_their_seats():
    second = game(*OPENING, "Wins 2 points", number=2, score=(0, 1), names=("Bo", "Ann"))
    record = read(game(*OPENING, "Wins 1 point"), second)
    assert results(record) == [(0, 1), (1, 2)]
    assert record.games[1].score == (1, 0)


def test_long_matches_money_sessions_and_unfinished_games():
    assert read(game(*OPENING), length=51).length == 51
    session = read(game(*OPENING, score=(40, 3)), length=0, tags='; [Jacoby "On"]')
    assert (session.length, session.jacoby, results(session)) == (0, True, [(None, 0)])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no games"),
        ('; [Variation "LongGammon"]\n' + game(*OPENING), "LongGammon"),
        (game("43: 22/15", "21: 23/20"), "hypergammon"),
        (game(*OPENING, "Doubles => 2", "Beavers => 4"), "beavers"),
        (game(*OPENING, "Doubles => 2", "Doubles => 4"), "beavers"),
        (game() + "; Set Pos=-b----E-C---eE---c-e---AA-/0", "set up"),
        (game(*OPENING, "Takes"), "game 1, after move 1, there is no double"),
        (game(*OPENING, "Doubles => 2", "65: 24/13"), "neither taken nor dropped"),
        (game(*OPENING, "Doubles => 2", "Drops", "65: 24/13"), "after the game has ended"),
        (game("71: 13/6 6/5"), "Line 6 .* starts with its roll"),
        (game("61: 31/25 6/5"), "Line 6 .* two points"),
        (game(*OPENING) + "      \x1b[32mWins 2 points", "Line 8 .* other text before a result"),
        (game(*OPENING, score=(7, 0)), "already over"),
        (game(*OPENING) + "5 point match\n" + game(*OPENING), "more than one match"),
        (" Game 1\n 1) 31: 8/5 6/5", "Line 5 .* names and scores"),
        (game(*["21: 13/9", "21: 13/9", "21: 9/13", "21: 9/13"] * 13), "over 50 illegal plays"),
    ],
)
def test_a_match_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(FormatError, match=cause):
        read(text)


@pytest.mark.parametrize("data", [b"Dear Bo,\nGame 2 was fun.", b"\x89PNG\r\n\x1a\n\0\0\xff"])
def test_a_file_that_is_no_match(data):
    with pytest.raises(FormatError, match="not a backgammon match"):
        read_match(data)


@pytest.mark.parametrize(("length", "seed"), [(0, 1), (3, 2), (7, 3)])
def test_xg_and_bgf_files_give_the_match_that_was_played(length, seed):
    played = record_log(
        ("Åsa 山田", "Bo"), length, random_log(length, seed), Ruleset(jacoby=not length)
    )
    assert read_match(bgf_file(smile(bgf_document(played), []))) == played
    record = read_match(xg_file(xg_records(played)))
    # An .xg file gives the position after each play, and so leaves the route open.
    for game in played.games:
        for at, entry in enumerate(game.entries):
            if isinstance(entry.action, Move) and entry.action.steps:
                play = find_play(entry.situation.position, entry.situation.dice, entry.action.steps)
                game.entries[at] = replace(entry, action=Move(entry.action.seat, play.steps))
    assert record == played


def test_an_illegal_play_in_an_xg_or_bgf_file():
    record = read(game(*OPENING, "21: 13/9", "65: 24/13", "Wins 1 point"))
    assert read_match(xg_file(xg_records(record))) == record
    assert read_match(bgf_file(smile(bgf_document(record), []))) == record


def test_nackgammon_without_the_cube_and_a_resignation_in_xg_and_bgf_files():
    tags = '; [CubeLimit "1"]\n; [Ending 1 "resigned"]'
    record = read(game("43: 23/16", "21: 23/20", "Wins 1 point"), tags=tags)
    for data in (xg_file(xg_records(record, variant=1)), bgf_file(smile(bgf_document(record), []))):
        again = read_match(data)
        assert (again.rules, flaws(again)) == (Ruleset(cube=False, variant="nackgammon"), [])
        assert again.games[0].ending is Ending.RESIGNED


def test_other_variants_in_xg_and_bgf_files_are_refused():
    record = read(game(*OPENING, "Wins 1 point"))
    document = bgf_document(record)
    document["games"][0]["initial"]["points"][:2] = 1, 1
    files = {
        "hypergammon": xg_file(xg_records(record, variant=2)),
        "set up": xg_file(xg_records(record, start=Position.of({24: 15}, {24: 15}))),
        "position that was set up": bgf_file(smile(document, [])),
    }
    for cause, data in files.items():
        with pytest.raises(FormatError, match=cause):
            read_match(data)


@pytest.mark.parametrize("margin", ["", " "])
def test_a_last_resignation_that_has_lost_its_column_is_refused(margin):
    lines = [
        "1 point match",
        "Game 1",
        "Left : 0 Right : 0",
        "1) 31: 8/5 6/5 65: 24/13",
        "Wins 1 point",
    ]
    with pytest.raises(FormatError, match="lost its indentation"):
        read_match("\n".join(margin + line for line in lines).encode())
