"""Players' names, and other text that people wrote, made fit to draw."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

from bot.language import Language
from bot.render.direction import END_ISOLATE, ISOLATE, NON_JOINER, has_right_to_left
from bot.render.lettering import font_for

Names = tuple[str, str]

UNNAMED: Names = ("", "")  # a picture calls a player with no name by their colour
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
    """Put the text on one line, and spell in Latin letters whatever the fonts lack."""
    folded = unicodedata.normalize("NFKC", text[:_LONGEST])[:_LONGEST]
    return " ".join(_STRAY_NON_JOINERS.sub("", "".join(map(_drawable, folded))).split())


@lru_cache(maxsize=1024)
def legible_name(name: str, otherwise: str) -> str:
    """Make a name legible, and safe to put beside other text.

    A name of nothing but emoji is spelled out, and a blank one is replaced by `otherwise`.
    """
    name = _DIRECTION_CONTROLS.sub("", name[:_LONGEST])
    return isolated(legible(name) or legible(anyascii(name).replace(":", " ")) or otherwise)


def player_name(lang: Language, name: str) -> str:
    """Make a name legible, in a picture that has no colour to call its player by."""
    # Translators: heads a column of names, and stands in for a name that is blank.
    return legible_name(name, lang.say("Player"))


def isolated(name: str) -> str:
    """Mark a name so that its direction cannot reorder the words and numbers beside it."""
    name = _DIRECTION_CONTROLS.sub("", name)
    return f"{ISOLATE}{name}{END_ISOLATE}" if has_right_to_left(name) else name


@lru_cache(maxsize=1024)
def _drawable(character: str) -> str:
    """Return the character if it can be drawn, and otherwise its Latin spelling or nothing."""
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
    """Say whether this is a Hangul filler: an invisible letter, often used as a blank name."""
    return character in "\u115f\u1160"
