"""The games and nodes of an `.sgf` file, before any property is given a meaning."""

import re
from typing import NamedTuple

from sgfmill import sgf_grammar  # type: ignore[import-untyped, unused-ignore]

from bot.formats.causes import FileCause, PartCause
from bot.formats.errors import FormatError, safe_to_show

SGF_START = re.compile(r"\(\s*;\s*[A-Z]{2}\[")

_MOST_MARKS = 200_000  # an analysed move takes about 20
# PlayStrategy has put brackets inside the values of these two, which the format does not allow.
_NESTED_START = re.compile(r"(IP\[[^][]*)\[\][^][]*\]")
_NESTED_INFO = re.compile(r"MI\[((?:\[[^][]*\]){1,9})\]")


class Node(NamedTuple):
    """One node's properties, and the place of its game in the file, counted from 1."""

    game: int
    properties: dict[str, list[bytes]]

    def text(self, name: str) -> str:
        """Return a property's first value, which is empty if the node has none."""
        return _text(self.properties.get(name, [b""])[0])

    def matches(self, name: str, pattern: str) -> list[re.Match[str]]:
        """Match each value that is not empty. Raises FormatError, quoting one that does not fit."""
        found = []
        for value in filter(None, map(_text, self.properties.get(name, []))):
            if not (match := re.fullmatch(pattern, value, re.ASCII)):
                quoted = f"{name}[{safe_to_show(value)}]"
                raise FormatError(PartCause.PROPERTY, game=self.game, property=quoted)
            found.append(match)
        return found

    def match(self, name: str, pattern: str) -> re.Match[str] | None:
        """Match a property that has one value, as `matches` does."""
        return next(iter(self.matches(name, pattern)), None)


def read_games(text: str) -> list[list[Node]]:
    """List the nodes of each game's main line, with its root first."""
    # sgfmill holds every token in memory, so they are counted first.
    if sum(map(text.count, ";([\\")) > _MOST_MARKS:
        raise FormatError(FileCause.TOO_MUCH_DATA)
    text = _NESTED_INFO.sub(r"MI\1", _NESTED_START.sub(r"\1]", text))
    try:
        trees = sgf_grammar.parse_sgf_collection(text.encode())
    except ValueError:
        closed = ")" in text.rpartition("]")[2]
        raise FormatError(PartCause.BRACKETS if closed else FileCause.CUT_SHORT) from None
    return [
        [Node(game, properties) for properties in sgf_grammar.main_sequence_iter(tree)]
        for game, tree in enumerate(trees, 1)
    ]


def _text(value: bytes) -> str:
    text: bytes = sgf_grammar.simpletext_value(value)
    return text.decode().strip()
