"""What lessons, drills, puzzles and the tutor mean. Rewording them changes only this file."""

import re

from tests.words import text

_PHRASES = {
    "right": r"✅",
    "wrong": r"❌|Not quite",
    "guarded": r"rated match of yours",
    "stopped": r"would be a blunder",
    "unchecked": r"tutor cannot look",
    "no drills": r"no mistakes to drill",
    "answered": r"already answered",
    "gone": r"no longer on record",
    "closed": r"has closed",
    "untried puzzle": r"close to today's puzzle|or to today's puzzle",
    "no streak lost": r"Nobody lost a streak",
    "posted already": r"already a puzzle",
    "limit": r"the limit",
    "in play": r"match that you are playing",
    "in a rated match": r"rated match that is being played",
    "cannot post": r"I cannot post",
}


def tells(source, meaning):
    return bool(re.search(_PHRASES[meaning], text(source)))


def comes_back(source):
    """The Unix time at which a drill is said to come back, if it does."""
    found = re.search(r"comes back <t:(\d+):R>", text(source))
    return found and int(found[1])


def solvers(source):
    found = re.search(r"(Nobody|\d+) (?:players? )?ha(?:s|ve) solved it", text(source))
    return 0 if found[1] == "Nobody" else int(found[1])


def answer(source):
    found = re.search(r"The answer was `(.+?)`", text(source))
    return found and found[1]


def split(source):
    return {choice: int(n) for n, choice in re.findall(r"(\d+) chose `(.+)`", text(source))}


def own_streak(source):
    return int(re.search(r"solved puzzles is now (\d+)", text(source))[1])


def streaks(source):
    line = re.search(r"in a row: (.+)", text(source))
    return {name: int(n) for name, n in re.findall(r"(\w+) (\d+)", line[1])} if line else {}
