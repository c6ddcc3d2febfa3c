"""Finding the ID in pasted text: alone, in a link, or in a whole block that a program copied."""

import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from urllib.parse import unquote

from bot.formats.causes import IdCause
from bot.formats.errors import FormatError
from bot.formats.gnubg_id import read_match_id, read_position_id
from bot.formats.xgid import XGID, read_xgid
from bot.rules import START, Position, PositionError, Situation, check_situation

MAX_PASTED = 6000  # the most that Discord passes to a command


# Discord turns these parts of an XGID into emoji.
_EMOJI = {"👎": ":-1:", ":thumbsdown:": ":-1:", "💯": ":100:"}
# Markdown's backslash, marks that take no space, and the skin tones of emoji.
_NOISE = re.compile("[\\\\\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff🏻-🏿]")
# Phones and word processors turn runs of hyphens into dashes, in different ways.
_DASHES = [
    str.maketrans({"—": long, "–": short, "−": "-", "\u2010": "-"})
    for long, short in (("--", "-"), ("--", "--"), ("---", "--"))
]
_WRAPPED_BOARD = re.compile(r"(?<=xgid=)[-a-z ]{26,52}(?=:)", re.IGNORECASE)
_PART_OF_XGID = re.compile(r"\bxgid\b|[-a-p]{20}:-?\d", re.IGNORECASE)

# A slash is one of an ID's characters, but in a link it also stands before and after one.
_BASE64, _NOT_AFTER, _NOT_BEFORE = "[A-Za-z0-9+/]", "(?<![A-Za-z0-9+])", "(?![A-Za-z0-9+])"
_POSITION_ID = re.compile(rf"{_NOT_AFTER}(?=({_BASE64}{{14}}){_NOT_BEFORE})")
# The last five bits of a match ID are unused, which leaves eight choices for its last character.
_LOOSE_MATCH_ID = re.compile(rf"{_NOT_AFTER}(?=({_BASE64}{{11}}[A-H]){_NOT_BEFORE})")
_MATCH_ID_OR_PART = rf"(?P<id>{_BASE64}{{12}}{_NOT_BEFORE}|{_BASE64}+)"
_LABELLED_MATCH_ID = re.compile(rf"match[ _-]?id ?[:=] ?{_MATCH_ID_OR_PART}", re.IGNORECASE)
_NEXT_WORD = re.compile(rf"(?P<gap>\W{{1,3}}?){_MATCH_ID_OR_PART}")
_MATCH_ID_LENGTH = 12
_LONGEST_LIKELY_MATCH = 99
# Words in lower case, with a capital or all in capitals, and numbers. IDs are full of "AA".
_PLAIN_WORDS = re.compile(r"(?:(?:[A-Z]?[a-z]+|(?:(?!AA)[A-Z])+|\d+)(?:/|$))+")


def read_position(text: str) -> Situation:
    """The situation of the XGID or GNU Backgammon ID in `text`, whatever stands around it.

    Raises FormatError, naming the cause, unless there is exactly one, and it is possible.
    """
    if len(text) > MAX_PASTED:
        raise FormatError(IdCause.TOO_LONG, limit=MAX_PASTED)
    text = _restored(text)
    try:
        situation = _find_xgid(text) or _find_gnubg_id(text)
        check_situation(situation)
    except PositionError as error:
        raise FormatError(IdCause.IMPOSSIBLE_POSITION, error=error) from None
    return situation


def _restored(text: str) -> str:
    """Undo what links, chats and keyboards have done to the text."""
    text = unquote(unquote(text))  # a link inside a link is escaped twice
    text = _NOISE.sub("", unicodedata.normalize("NFKC", text))
    for emoji, original in _EMOJI.items():
        text = text.replace(emoji, original)
    return " ".join(text.split())


def _find_xgid(text: str) -> Situation | None:
    for dashes in _DASHES:
        joined = re.sub(" ?([:=]) ?", r"\1", text.translate(dashes))
        joined = _WRAPPED_BOARD.sub(lambda board: board[0].replace(" ", ""), joined)
        if found := {read_xgid(fields) for fields in XGID.finditer(joined)}:
            return _only(found)
    return None


def _find_gnubg_id(text: str) -> Situation:
    candidates = list(filter(_could_be_id, dict.fromkeys(_POSITION_ID.findall(text))))
    positions: dict[str, Position] = {}
    for candidate in candidates:
        with suppress(FormatError, PositionError):
            positions[candidate] = read_position_id(candidate)
    if positions:
        position_id = _only(positions)
        match_id = _match_id(text, position_id)
        position = positions[position_id]
        return read_match_id(match_id, position) if match_id else Situation(position)
    if _PART_OF_XGID.search(text):
        raise FormatError(IdCause.INCOMPLETE_XGID)
    if candidates and "://" not in text:  # in a link, they are more likely part of its address
        read_position_id(candidates[0])  # raises what is wrong with it
    if _loose_match_ids(text):
        raise FormatError(IdCause.NO_POSITION_ID)
    raise FormatError(IdCause.NOT_AN_ID)


def _match_id(text: str, position_id: str) -> str | None:
    """The match ID that goes with this position ID, if there is one."""
    following = _NEXT_WORD.match(text.partition(position_id)[2])
    if following and following["gap"] == ":":
        return _whole(following["id"])
    if labelled := _LABELLED_MATCH_ID.search(text):
        return _whole(labelled["id"])
    if loose := _loose_match_ids(text.replace(position_id, " ")):
        return _only(loose)
    if following and _could_be_id(following["id"]) and following["id"][0].isalpha():
        raise FormatError(IdCause.NOT_A_MATCH_ID)
    return None


def _whole(match_id: str) -> str:
    if len(match_id) != _MATCH_ID_LENGTH:
        raise FormatError(IdCause.NOT_A_MATCH_ID)
    return match_id


def _loose_match_ids(text: str) -> set[str]:
    """Find the match IDs that no colon or label marks.

    A player's name can look like one, but decodes to a match of thousands of points.
    """
    words = filter(_could_be_id, _LOOSE_MATCH_ID.findall(text))
    return {word for word in words if read_match_id(word, START).length <= _LONGEST_LIKELY_MATCH}


def _could_be_id(word: str) -> bool:
    """Whether this is not a plain word. Any word of the right length would decode to something."""
    return not _PLAIN_WORDS.fullmatch(word)


def _only[T](found: Collection[T]) -> T:
    if len(found) > 1:
        raise FormatError(IdCause.SEVERAL)
    return next(iter(found))
