"""Whatever people call themselves, as text that the fonts can set."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

from bot.language import Language
from bot.render.direction import END_ISOLATE, ISOLATE, NON_JOINER, has_right_to_left
from bot.render.lettering import font_for

Names = tuple[str, str]

COLOURS: Names = ("White", "Black")
_LONGEST = 200  # more than any line has room for
_SOUTH_ASIAN = range(0x900, 0x1AB0)  # scripts whose vowels are combining marks
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
# Persian keeps some letters of a word apart with it. Anywhere else it only hides in a name.
_STRAY_NON_JOINERS = re.compile(f"(?<![\u0620-\u06ff]){NON_JOINER}")


def colour_names(lang: Language) -> Names:
    """Name the two sides by the colour of their checkers."""
    # Translators: the player with the light checkers.
    white = lang.say("White")
    # Translators: the player with the dark checkers.
    return white, lang.say("Black")


def legible(text: str) -> str:
    """The text on one line, with what the fonts lack spelled in Latin letters."""
    folded = unicodedata.normalize("NFKC", text[:_LONGEST])[:_LONGEST]
    return " ".join(_STRAY_NON_JOINERS.sub("", "".join(map(_settable, folded))).split())


@lru_cache(maxsize=1024)
def legible_name(name: str, otherwise: str) -> str:
    """A name that is safe to join to other text.

    One of nothing but emoji is spelled out, and a blank one gives way to `otherwise`.
    """
    name = _DIRECTION_CONTROLS.sub("", name[:_LONGEST])
    return isolated(legible(name) or legible(anyascii(name).replace(":", " ")) or otherwise)


def isolated(name: str) -> str:
    """The name, marked so that its direction cannot reorder the words and numbers beside it."""
    name = _DIRECTION_CONTROLS.sub("", name)
    return f"{ISOLATE}{name}{END_ISOLATE}" if has_right_to_left(name) else name


@lru_cache(maxsize=1024)
def _settable(character: str) -> str:
    kind = unicodedata.category(character)[0]
    if character.isspace():
        return " "
    if character in (ISOLATE, END_ISOLATE, NON_JOINER):
        return character
    if kind == "C" or (kind == "M" and ord(character) not in _SOUTH_ASIAN):
        return ""
    if kind != "M" and font_for(character) and not _blank(character):
        return character
    return "" if kind == "S" else anyascii(character)


def _blank(character: str) -> bool:
    """The Hangul fillers count as letters, which makes them the usual invisible name."""
    return character in "\u115f\u1160"
