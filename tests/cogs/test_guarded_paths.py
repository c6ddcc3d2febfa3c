"""Every path by which advice leaves the coach, walked for each cause that can hide a position."""

from types import SimpleNamespace

import pytest
from msgspec import json

from bot.coach import puzzles
from bot.formats import xgid
from bot.rules import write_steps
from cogs import learn
from tests.practice import INTO_THE_MIDDLE, blunder, engine_in_this_process  # noqa: F401
from tests.practice_words import tells
from tests.simulated import options, pick
from tests.words import text

pytestmark = [pytest.mark.club(engine=True), pytest.mark.usefixtures("engine_in_this_process")]

# The game that `blunder` plays after INTO_THE_MIDDLE.
MATCH_FILE = b""" 1 point match

 Game 1
 Left : 0                       Right : 0
  1) 61: 13/7 8/7                42: 8/4 6/4
  2) 53: 8/3 6/3                 31: 8/5 6/5
  3) 31: 6/2
"""


async def prepare(club, monkeypatch):
    """Bring White to the last tap of each path. Returns their position, and those taps by name."""
    me, here = club.white, club.channel
    now = await blunder(club, INTO_THE_MIDDLE)
    report = (await me.click(club.last(), label="Report")).response
    drill = (await me.slash(here, "drill")).response
    position = (await me.slash(here, "position", id=xgid(now))).response
    put = (await club.watcher.click(position, label="Put to the channel")).followups[0]
    solving = (await me.click(put, label="Solve it")).response

    practice = club.guild.create_text_channel("practice")
    club.script.append((3, 1))
    await me.slash(practice, "challenge", level=1)
    await me.click(club.last(practice), label="Start")
    await me.click(club.last(practice), label="Tutor: off")
    await club.arrange(xgid(now), practice, dice=now.dice)
    board = club.last(practice)
    elsewhere = (await me.slash(practice, "position", id=xgid(now))).response
    lessons = (await me.slash(here, "learn")).response
    monkeypatch.setattr(learn, "LESSONS", [SimpleNamespace(situation=now)])

    return now, {
        "a lesson": lambda: me.click(lessons, label="Start"),
        "a hint": lambda: me.slash(practice, "hint"),
        "Hint": lambda: me.click(board, label="Hint"),
        "the tutor": lambda: me.slash(practice, "move", play="6/2"),
        "Analyse": lambda: me.click(position, label="Analyse"),
        "a report's page": lambda: me.click(report, label="Your mistakes (1)"),
        "an upload": lambda: me.slash(here, "analyse", file=("a.mat", MATCH_FILE)),
        "a new drill": lambda: me.slash(here, "drill"),
        "an open drill": lambda: pick(me, drill, next(iter(options(drill)))),
        "putting it": lambda: me.click(elsewhere, label="Put to the channel"),
        "opening a put puzzle": lambda: me.click(put, label="Solve it"),
        "answering a put puzzle": lambda: pick(me, solving, next(iter(options(solving)))),
    }


async def in_a_rated_match(club, now, monkeypatch):
    await club.start()
    await club.arrange(xgid(now), dice=now.dice)


async def as_todays_puzzle(club, now, monkeypatch):
    hint = await club.bot.app.engine.hint(now, None)
    monkeypatch.setattr(puzzles, "SHIPPED", [json.encode([xgid(now), hint])])
    await club.watcher.slash(club.channel, "puzzle")


@pytest.mark.parametrize(
    ("hide", "cause"), [(in_a_rated_match, "guarded"), (as_todays_puzzle, "untried puzzle")]
)
async def test_no_path_gives_advice_on_a_hidden_position(club, monkeypatch, hide, cause):
    now, paths = await prepare(club, monkeypatch)
    await hide(club, now, monkeypatch)
    best = write_steps((await club.bot.app.engine.hint(now, None)).plays[0].steps)
    for name, tap in paths.items():
        answer = await tap()
        assert tells(answer, cause), name
        assert best not in text(answer), name
