import json
import os
import subprocess
import sys

import pytest

from bot.engine import Engine
from tests.samples import DATA


@pytest.fixture
def run(tmp_path):
    def command(*arguments, **settings):
        env = os.environ | {"DISCORD_TOKEN": "", "BACKGAMMON_DATABASE": "bot.db"} | settings
        return subprocess.run(
            [sys.executable, "-m", "bot", *arguments],
            cwd=tmp_path,
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )

    return command


def test_with_no_token_it_explains_how_to_get_one(run):
    done = run()
    assert done.returncode == 2
    assert "Reset Token" in done.stderr


@pytest.mark.parametrize("database", ["file/bot.db", "file", "."])
def test_an_unusable_database_is_one_line(run, tmp_path, database):
    (tmp_path / "file").write_text("not a database, nor a folder")
    done = run(DISCORD_TOKEN="unused", BACKGAMMON_DATABASE=database)
    assert done.returncode == 2
    assert done.stderr.startswith("Cannot use the database")
    assert len(done.stderr.splitlines()) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="there, such a path is only missing")
def test_a_backup_says_why_it_cannot_reach_the_database(run, tmp_path):
    (tmp_path / "file").write_text("not a folder")
    done = run("backup", BACKGAMMON_DATABASE="file/backgammon.db")
    assert done.returncode == 2
    assert done.stderr.endswith("Not a directory.\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["backup"], "does not exist"),
        (["analyse", "missing.mat"], "Cannot read"),
        (["analyse", str(DATA / "README.md")], "match"),
    ],
)
def test_other_mistakes_are_one_line(run, arguments, cause):
    done = run(*arguments)
    assert done.returncode == 2
    assert [cause in line for line in done.stderr.splitlines()] == [True]


@pytest.mark.skipif(not Engine().available, reason="needs the engine extra")
def test_analyse_reports_as_text_and_as_json(run, tmp_path):
    (tmp_path / "a.mat").write_text(
        " 3 point match\n\n Game 1\n Zoë : 0                        Right : 0\n"
        "  1) 31: 24/23 6/3                Doubles => 2\n"
        "  2)  Drops                       Wins 1 point\n",
        encoding="utf-8",
    )
    assert "Zoë, game 1, move 1: 24/23 6/3 (best: 8/5 6/5)" in run("analyse", "a.mat").stdout
    report = json.loads(run("analyse", "a.mat", "--json").stdout)
    assert report["games"] == [{"game": 1, "winner": 1, "points": 1}]
    assert (report["mistakes"][0]["made"], report["mistakes"][0]["best"]) == ("Drop", "Take")


@pytest.mark.skipif(not Engine().available, reason="needs the engine extra")
def test_analyse_advises_on_a_saved_position(run):
    advice = json.loads(run("analyse", DATA / "odd-files/position-blank.xgp", "--json").stdout)
    assert advice["xgid"] == "XGID=-b---BD-B---eE---c-e----B-:0:0:1:00:0:0:0:1:10"
    assert "cannot double here, and should roll." in advice["advice"]
