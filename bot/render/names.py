"""Whatever people call themselves, as text that the fonts can set."""

import unicodedata
from functools import lru_cache

from anyascii import anyascii

from bot.render.lettering import font_for

Names = tuple[str, str]

COLOURS: Names = ("White", "Black")
_LONGEST = 200  # more than any line has room for
_SOUTH_ASIAN = range(0x900, 0x1AB0)  # scripts whose vowels are combining marks


def legible(text: str) -> str:
    """The text on one line, with what the fonts lack spelled in Latin letters.

    The fonts hold no script that needs shaping or runs right to left, so none can be garbled.
    """
    folded = unicodedata.normalize("NFKC", text[:_LONGEST])[:_LONGEST]
    return " ".join("".join(map(_settable, folded)).split())


@lru_cache(maxsize=1024)
def legible_name(name: str, otherwise: str) -> str:
    """A name of nothing but emoji is spelled out, and a blank one gives way to `otherwise`."""
    return legible(name) or legible(anyascii(name[:_LONGEST]).replace(":", " ")) or otherwise


def _settable(character: str) -> str:
    kind = unicodedata.category(character)[0]
    if character.isspace():
        return " "
    if kind == "C" or (kind == "M" and ord(character) not in _SOUTH_ASIAN):
        return ""
    if kind != "M" and font_for(character) and not _blank(character):
        return character
    return "" if kind == "S" else anyascii(character)


def _blank(character: str) -> bool:
    """The Hangul fillers count as letters, which makes them the usual invisible name."""
    return character in "\u115f\u1160"
