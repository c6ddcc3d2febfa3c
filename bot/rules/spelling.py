"""The many ways that people type a move, reduced to the points that each checker visits."""

import re
import unicodedata
from itertools import pairwise

from msgspec import Struct

from bot.rules.notation import point_name
from bot.rules.position import BAR, OFF

MOST_MOVES = 4

_NAMED_POINTS = {"bar": BAR, "b": BAR, "off": OFF, "of": OFF, "o": OFF, "out": OFF}
_TIMES = {"twice": 2, "thrice": 3}
_FILLER = {"and", "then", "from", "move", "play", "the", "point", "bear", "take", "hit", "enter"}
_ROLL = re.compile(r"^\W*(?:[1-6]\W{0,3}[1-6]\s*:|(?:[3-6][1-6]|26)\s)")
_TOKEN = re.compile(
    r"""
      (?<![^\s,;]) (?P<count>[2-4]) (?: x (?!\d(?![\d/-])) | \s* times )
    | [(\[] \s* x? \s* (?P<bracketed>\d+) \s* x? \s* (?:[)\]]|$)
    | x \s* (?P<multiplied>\d+)
    | \* (?P<starred>[2-4]) (?=$|[\s,;])
    | (?P<number>\d+)
    | (?P<link> [/\\>\-\u2010-\u2015\u2212\u2044\u2215\u2190-\u21ff\u2794-\u27ff]+ | to(?![a-np-z]))
    | (?P<hit>\*)
    | (?P<word>[^\W\d_]+)
    """,
    re.VERBOSE,
)
_COUNT_FIRST = re.compile(r"^\s*([2-4])\s*x\s*")
_BEAR_OFF = re.compile(r"^\s*(?:bear|take) off((?:[\s,]*(?:and|[1-6]\b))+)\W*$")


class Path(Struct):
    """The points named for one checker, in order, and whether a hit was marked."""

    points: list[int]
    times: int = 1
    starred: bool = False

    def __str__(self) -> str:
        return "/".join(map(point_name, self.points))

    @property
    def legs(self) -> list[tuple[int, int]]:
        return list(pairwise(self.points))


def read_paths(text: str) -> list[Path] | None:
    """The paths in `text`, legal or not; None if it has words that belong in no move."""
    text = unicodedata.normalize("NFKC", text).casefold().replace("×", "x").replace("**", "")
    text = _BEAR_OFF.sub(lambda off: re.sub(r"(\d)", r"\1/off", off[1]), _ROLL.sub("", text))
    text, counts_first = _COUNT_FIRST.subn(r"\1x ", text)
    paths: list[Path] = []
    linked, times = False, 1
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup or ""
        value = token[kind]
        if kind == "link":
            linked = True
        elif kind == "count" and (counts_first or text[token.end() :][:1].isalnum()):
            times = int(value)
        elif kind == "number" or value in _NAMED_POINTS:
            point = int(value) if kind == "number" else _NAMED_POINTS[value]
            # With no link between them, points go in pairs: "8 5 6 5".
            if paths and (linked or len(paths[-1].points) == 1):
                paths[-1].points.append(point)
            else:
                paths.append(Path([point], times))
            linked, times = False, 1
        elif value in _FILLER:
            continue
        elif not paths or (kind == "word" and value not in _TIMES):
            return None
        elif kind == "hit":
            paths[-1].starred = True
        else:
            paths[-1].times = _TIMES.get(value) or int(value)
    return [piece for path in paths for piece in _untangle(path)]


def join_last_point(paths: list[Path]) -> list[Path]:
    """A point left over at the end continues the path before it: "24 18 13"."""
    if len(paths) > 1 and len(paths[-1].points) == 1:
        *earlier, path, last = paths
        return [*earlier, Path(path.points + last.points, last.times, path.starred or last.starred)]
    return paths


def _untangle(path: Path) -> list[Path]:
    points = path.points
    if len(points) == 2 and points[0] == OFF:  # "off 6"
        return [Path(points[::-1], path.times)]
    if len(points) > 2 and len(points) % 2 == 0 and any(a <= b for a, b in path.legs):  # "8-5-6-5"
        return [Path(points[i : i + 2], path.times, path.starred) for i in range(0, len(points), 2)]
    return [path]
