import json
import re
from itertools import cycle
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats import read_match, record_log, write_mat
from bot.rules import STANDARD, Ending, Match, Ruleset, Situation, Step, Win
from bot.rules.actions import Abort, Accept, Double, Forfeit, Move, Offer, Opening, Roll, Take
from tests.formats.gnubg import run_gnubg
from tests.samples import random_action

NAMES = ("Ann", "Bo")
CUBELESS, NACKGAMMON = Ruleset(cube=False), Ruleset(variant="nackgammon")
TERMS = [
    *((length, STANDARD) for length in (0, 0, 1, 2, 5, 8)),
    *((length, rules) for length in (0, 3) for rules in (CUBELESS, NACKGAMMON)),
    (2, Ruleset(cube=False, variant="nackgammon")),
    (0, Ruleset(jacoby=True)),
]
# The loser gives up with the cube on 4, in a match to 3.
HIGH_CUBE = [
    Opening(((1, 3),)),
    Move(1, (Step(8, 5), Step(6, 5))),
    *(Double(0), Take(1), Roll(0, (6, 5)), Move(0, (Step(24, 18), Step(18, 13)))),
    *(Double(1), Take(0), Forfeit(0, "conceded")),
]
AWKWARD_NAMES = [
    ("Game 2", "Wins 3 points"),
    ("a : 5   b : 6", '; [Variation "NackGammon"]'),
    ("line\nbreak\r\n Game 7\n", "3 point match"),
    ("@everyone", "**bold** `code` [x](y)"),
    ("", "  "),
    ("same", "same"),
    ("ж" * 32, "ж" * 31 + "я"),
    ("山田太郎🎲", "\u202eمحمد\x00"),
    ("1) 31: 8/5 6/5", "Ann,1850"),
    ("100%25", "%s%n"),
]
# All that gnubg prints for a clean import is the last board, if a game is still running.
ROUTINE = re.compile(
    r"$|FILE$|No game in progress.$|.*Jacoby rule|.* (Position|Match) ID *: | ?[|+v^]"
)
IMPORT = """
import json, os, gnubg
for name in sorted(os.listdir("matches"), key=int):
    print("FILE", flush=True)
    # It takes the Jacoby rule from its settings, and skips the file's tag.
    jacoby = b'[Jacoby "On"]' in open("matches/" + name, "rb").read()
    gnubg.command("set jacoby " + ("on" if jacoby else "off"))
    gnubg.command("import mat matches/" + name)
    games = gnubg.match(analysis=0, boards=0, statistics=0)["games"]
    last = games[-1]["info"]
    score = [last["score-X"], last["score-O"]]
    if last["winner"]:
        score["XO".index(last["winner"])] += last["points-won"]
    plays = sum(step["action"] == "move" for game in games for step in game["game"])
    with open("results", "a") as results:
        print(json.dumps([score, plays]), file=results)
"""


def played(length, rules, seed):
    rng, match, log = Random(seed), Match.to(length, rules), []
    while not match.over:
        log.append(random_action(match, rng))
        match = match.after(log[-1])
    return log


def state(length, rules, log):
    match = Match.to(length, rules)
    for action in log:
        match = match.after(action)
    return match


def broken_off(length, rules, seed):
    """A random match stopped at each kind of moment, and then ended in every way."""
    rng, log = Random(seed), played(length, rules, seed)
    for kind in (Opening, Roll, Move, Double, Take):
        if stops := [at for at, action in enumerate(log[:-1], 1) if isinstance(action, kind)]:
            start = log[: rng.choice(stops[:30])]
            match, seat = state(length, rules, start), rng.randint(0, 1)
            if match.between_games:
                continue
            yield start
            yield [*start, Abort("moderator")]
            yield [*start, Forfeit(seat, "time")]
            if not match.situation.doubled:
                win = Win(rng.randint(1, match.situation.worst_loss(seat)))
                yield [*start, Offer(seat, win), Accept(1 - seat)]


@pytest.fixture(scope="module")
def matches():
    """Each record with the state that its match was left in."""
    logs = [(3, STANDARD, HIGH_CUBE), (25, STANDARD, HIGH_CUBE)]
    for seed, terms in enumerate(TERMS):
        logs += [(*terms, log) for log in (played(*terms, seed), *broken_off(*terms, seed))]
    return [
        (record_log(names, length, log, rules), state(length, rules, log))
        for names, (length, rules, log) in zip(cycle([NAMES, *AWKWARD_NAMES]), logs)
    ]


def test_what_we_write_we_read_back(matches):
    for record, _ in matches:
        assert read_match(write_mat(record)) == record


def test_gnubg_imports_every_ending_with_no_warning_and_the_same_score(matches, tmp_path):
    (tmp_path / "matches").mkdir()
    for at, (record, _) in enumerate(matches):
        (tmp_path / "matches" / str(at)).write_bytes(write_mat(record))
    said = run_gnubg(IMPORT, tmp_path).partition("FILE")[2].splitlines()
    assert [line for line in said if not ROUTINE.match(line)] == []
    results = (tmp_path / "results").read_text().splitlines()
    for (record, match), result in zip(matches, results, strict=True):
        score, plays = json.loads(result)
        assert plays == sum(match.turns)
        assert score == list(match.situation.score), write_mat(record).decode()


@pytest.mark.parametrize(
    ("last", "ending", "remarks"),
    [
        ([], None, ("cut_short",)),
        ([Abort("moderator")], Ending.CANCELLED, ()),
        ([Forfeit(0, "time")], Ending.OUT_OF_TIME, ()),
        ([Offer(0, Win.SINGLE), Accept(1)], Ending.RESIGNED, ("cut_short",)),
    ],
)
def test_a_game_with_no_moves_keeps_its_terms_and_its_ending(last, ending, remarks):
    record = record_log(NAMES, 7, [Opening(((1, 3),)), *last], NACKGAMMON)
    (game,) = record.games
    assert (game.entries, game.ending, record.remarks) == ([], ending, remarks)
    assert game.opening == Situation(NACKGAMMON.start, 1, (1, 3), length=7, rules=NACKGAMMON)


def test_a_short_match_as_written():
    log = [Opening(((1, 3),)), Move(1, ((8, 5, False), (6, 5, False))), Double(0), Take(1)]
    assert write_mat(record_log(NAMES, 7, [*log, Forfeit(1, "left")])).decode().split("\n")[6:] == [
        "7 point match",
        "",
        " Game 1",
        " Ann : 0                           Bo : 0",
        "  1)                               13: 8/5 6/5",
        "  2)  Doubles => 2                  Takes",
        "      Wins 6 points",
        "",
        " Game 2",
        " Ann : 6                           Bo : 0",
        "  1) 21: ???",
        "      Wins 1 point more by forfeit",
        "",
    ]


@given(st.sampled_from(AWKWARD_NAMES) | st.tuples(st.text(max_size=32), st.text(max_size=32)))
def test_names_stay_harmless_text(names):
    log = [Opening(((1, 3),)), Forfeit(0, "left")]
    record = record_log(names, 3, log)
    written = write_mat(record)
    assert read_match(written) == record
    assert b"@" not in written
    body = [line for line in written.decode().splitlines() if not line.startswith("; [")]
    assert len(body) == 7
    assert body[4].count(":") == 2
    assert "Game " not in body[4]
