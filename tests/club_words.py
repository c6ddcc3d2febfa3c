"""What the leaderboard's messages mean. Its rows are read from the picture's alt text."""

import re
from typing import NamedTuple

from tests.words import text

_PHRASES = {
    "too short": r"too few turns",
    "repeated": r"follows another win that was given up",
    "paid in full": r"loss counts in full",
    "kept off": r"(kept|keeping .+) off the leaderboard",
    "not a moderator": r"takes Manage Messages",
    "own case": r"another moderator",
    "already": r"is already|is not void|is not being kept off",
    "not rated": r"was not rated",
    "not picked": r"(?i)pick the match",
    "not here": r"not on record here",
    "voided": r"voided",
    "nobody": r"Nobody has",
}
_ROW = r"(\d+)\. (.+): (?:PR )?([-+−\d.]+)( provisional)?, (.+?)(, idle)?"


class Row(NamedTuple):
    rank: int
    name: str
    figure: float  # the rating, the month's gain or the PR
    provisional: bool
    rest: str
    idle: bool


def says(source, meaning):
    return bool(re.search(_PHRASES[meaning], text(source)))


def refused(result, cause):
    return result.ephemeral and says(result, cause)


def rows(source):
    message = getattr(source, "response", source)
    described = message.attachments[0].description if message.attachments else ""
    found = (re.fullmatch(_ROW, line).groups() for line in described.splitlines())
    return [
        Row(int(rank), name, float(figure.replace("−", "-")), bool(new), rest, bool(idle))
        for rank, name, figure, new, rest, idle in found
    ]


async def board(club, reader=None, **options):
    return rows(await (reader or club.watcher).slash(club.channel, "leaderboard", **options))


def ranks(listed):
    return [(row.rank, row.name) for row in listed]


def titles(source):
    return re.findall(r"^[🏆🥇🥈🥉] (.+?)(?:, <t:.+)?$", text(source), re.MULTILINE)
