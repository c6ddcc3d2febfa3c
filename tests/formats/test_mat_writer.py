import json
import os
import re
import shutil
import subprocess
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats import read_match, record_log, write_mat
from bot.rules import Match, Win
from bot.rules.actions import Abort, Accept, Double, Forfeit, Move, Offer, Opening, Roll, Take
from tests.samples import random_log

NAMES = ("Ann", "Bo")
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
ROUTINE = re.compile(r"$|FILE$|No game in progress.$|.* (Position|Match) ID *: | ?[|+v^]")
IMPORT = """
import json, os, gnubg
for name in sorted(os.listdir("matches"), key=int):
    print("FILE", flush=True)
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


def state(length, log):
    match = Match.to(length)
    for action in log:
        match = match.after(action)
    return match


def broken_off(length, seed):
    """A random match stopped at each kind of moment, and then ended in every way."""
    rng, log = Random(seed), random_log(length, seed)
    for kind in (Opening, Roll, Move, Double, Take):
        if stops := [at for at, action in enumerate(log[:-1], 1) if isinstance(action, kind)]:
            start = log[: rng.choice(stops[:30])]
            match, seat = state(length, start), rng.randint(0, 1)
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
    logs = [
        (length, random_log(length, seed)) for seed, length in enumerate([0, 0, 0, 1, 3, 7, 11])
    ]
    for seed, length in enumerate([0, 0, 1, 2, 5, 8, 25]):
        logs += [(length, log) for log in broken_off(length, seed)]
    names = [NAMES, *AWKWARD_NAMES]
    return [
        (record_log(names[at % len(names)], length, log), state(length, log))
        for at, (length, log) in enumerate(logs)
    ]


def test_what_we_write_we_read_back(matches):
    for record, _ in matches:
        assert read_match(write_mat(record)) == record


def test_gnubg_imports_every_ending_with_no_warning_and_the_same_score(matches, tmp_path):
    if not (gnubg := shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")):
        pytest.skip("needs GNU Backgammon")
    (tmp_path / "matches").mkdir()
    for at, (record, _) in enumerate(matches):
        (tmp_path / "matches" / str(at)).write_bytes(write_mat(record))
    (tmp_path / "import.py").write_text(IMPORT)
    run = subprocess.run(
        [gnubg, "-t", "-q", "-r", "-p", "import.py"],
        cwd=tmp_path,
        env={**os.environ, "HOME": str(tmp_path), "LC_ALL": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        timeout=60,
        check=True,
    )
    said = run.stdout.decode(errors="replace").partition("FILE")[2].splitlines()
    assert [line for line in said if not ROUTINE.match(line)] == []
    results = (tmp_path / "results").read_text().splitlines()
    for (record, match), result in zip(matches, results, strict=True):
        score, plays = json.loads(result)
        assert plays == sum(match.turns)
        expected, last = list(match.situation.score), record.games[-1]
        if last.winner is not None:  # no game is worth less than its cube there
            least = last.score[last.winner] + match.situation.cube.value
            expected[last.winner] = max(expected[last.winner], least)
        assert score == expected, write_mat(record).decode()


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
