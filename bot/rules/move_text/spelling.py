"""The many ways that people type a move, reduced to the points that each checker visits."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise, product

from msgspec import Struct

from bot.rules.notation import point_name
from bot.rules.position import BAR, OFF, Dice, Leg

MOST_MOVES = 4

_NAMED_POINTS = {"bar": BAR, "b": BAR, "off": OFF, "of": OFF, "o": OFF, "out": OFF, "home": OFF}
_TIMES = {"twice": 2, "thrice": 3}
_FILLER = {
    *("and", "then", "from", "the", "point", "bear", "take", "hit", "enter"),
    *("m", "mv", "move", "play", "pass", "done", "end", "please"),  # commands on other servers
}
_ROLL = re.compile(r"^\W*[1-6]\W{0,3}[1-6]\s*:")
_TOKEN = re.compile(
    r"""
      (?<![^\s,;]) (?P<count>[2-4]) (?: x (?!\d(?![\d/>-]|\ to)) | \s* times )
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
_REWRITES = {
    re.compile(r"(?<![^\s,;])([2-4])\((\w+/\w+\*?)\)"): r"\2(\1)",  # 2(13/11)
    re.compile(r"enter (?:on )?(?=\d)"): "bar/",
    re.compile(r"(^|[,;])\s*([2-4])\s*x\s*(?=\w+ ?[-/>]|\w+ to)"): r" \2x",  # 2 x 13/11
}
_POINT, _TO, _AND = r"(?:\d\d?|bar|off)", r" ?(?:/|-?>|-|to) ?", r" ?(?:[,&+]|and) ?"
_POINTS = rf"{_POINT}(?:{_AND}{_POINT})"
_SAME_END = re.compile(rf"(?<![\w/>-])({_POINTS}+){_TO}({_POINT}\*?)")  # "8,6/5"
_SAME_START = re.compile(rf"({_POINT}){_TO}({_POINTS}+)(?!\w|{_TO})")  # "13/10,8"
_HOME_POINTS = r"((?:[\s,&]*(?:and|[1-6]\b))+)"
_ALL_OFF = re.compile(rf"\s*(?:bear|take)? ?(?:off{_HOME_POINTS}|{_HOME_POINTS}[\s/]*off)\W*")


class Path(Struct):
    """The points named for one checker, in order, and whether a hit was marked."""

    points: list[int]
    times: int = 1
    starred: bool = False

    def __str__(self) -> str:
        return "/".join(map(point_name, self.points))

    @property
    def legs(self) -> list[Leg]:
        return list(pairwise(self.points))


def readings(text: str, dice: Dice) -> Iterator[list[Path] | None]:
    """Yield each way of reading `text`, the plainest first. None is a reading that failed."""
    yield read_paths(text)
    yield read_paths(text, counts_first=True)  # "13/11 2x 6/4"
    text = _fold(text)
    yield read_paths(_SAME_END.sub(lambda found: _each_to_each(*found.groups()), text))
    yield read_paths(_SAME_START.sub(lambda found: _each_to_each(*found.groups()), text))
    if off := _ALL_OFF.fullmatch(text):  # "6 and 5 off"
        yield [Path([int(point), OFF]) for point in re.findall(r"\d", off[1] or off[2])]
    roll = re.match(r"\s*(\d)-?(\d)\s", text)  # "31 8/5 6/5"
    if roll and sorted(map(int, roll.groups())) == sorted(dice):
        yield read_paths(text[roll.end() :])


def read_paths(text: str, *, counts_first: bool = False) -> list[Path] | None:
    """The paths in `text`, legal or not; None if it has words that belong in no move."""
    text = _ROLL.sub("", _fold(text))
    for pattern, replacement in _REWRITES.items():
        text = pattern.sub(replacement, text)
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
    return [piece for path in paths for piece in _split_checkers(path)] if times == 1 else None


def join_last_point(paths: list[Path]) -> list[Path]:
    """Join a lone last point to the path before it, so that "24 18 13" is one checker's move."""
    if len(paths) > 1 and len(paths[-1].points) == 1:
        *earlier, path, last = paths
        return [*earlier, Path(path.points + last.points, last.times, path.starred or last.starred)]
    return paths


def _each_to_each(starts: str, ends: str) -> str:
    """Write a move from each of the starting points to each of the landing points."""
    pairs = product(re.split(_AND, starts), re.split(_AND, ends))
    return " ".join(f"{start}/{end}" for start, end in pairs)


def _fold(text: str) -> str:
    """Remove differences of case, width and Markdown, which do not change a move."""
    return unicodedata.normalize("NFKC", text).casefold().replace("×", "x").replace("**", "")


def _split_checkers(path: Path) -> list[Path]:
    """Mend a path that was typed with `off` first, or that runs several checkers together."""
    points = path.points
    if len(points) == 2 and points[0] == OFF:  # "off 6"
        return [Path(points[::-1], path.times)]
    if len(points) > 2 and len(points) % 2 == 0 and any(a <= b for a, b in path.legs):  # "8-5-6-5"
        return [Path(points[i : i + 2], path.times, path.starred) for i in range(0, len(points), 2)]
    return [path]
