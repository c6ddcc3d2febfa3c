"""Reading a position from whichever ID was pasted."""

import re

from bot.formats.errors import FormatError
from bot.formats.gnubg_id import read_gnubg_id
from bot.formats.xgid import read_xgid
from bot.rules import PositionError, Situation, check_situation

MAX_LENGTH = 200

_XGID = re.compile(r"xgid|[-A-Za-z]{20,}:\d", re.IGNORECASE)
_BASE64 = "[A-Za-z0-9+/]"
_POSITION_ID, _MATCH_ID = (
    re.compile(rf"(?<!{_BASE64}){_BASE64}{{{size}}}(?!{_BASE64})") for size in (14, 12)
)
_LABELS = re.compile(r"(?:gnu ?(?:backgammon|bg)|position|match) ?id\b", re.IGNORECASE)


def read_position(text: str) -> Situation:
    """The situation in an XGID, or a GNU Backgammon ID with or without its match ID.

    Raises FormatError, naming the cause, for anything else and for an impossible position.
    """
    if len(text) > MAX_LENGTH:
        raise FormatError(f"That is too long for an ID: the limit is {MAX_LENGTH} characters.")
    try:
        situation = _read(text)
        check_situation(situation)
    except PositionError as error:
        raise FormatError(f"That position is impossible. {error}") from None
    return situation


def _read(text: str) -> Situation:
    if _XGID.search(text):
        # Phones turn two hyphens into a dash as they are typed.
        return read_xgid("".join(text.replace("—", "--").split()))
    text = _LABELS.sub(" ", text)
    if not (position := _POSITION_ID.search(text)):
        raise FormatError(
            "That is not an XGID or a GNU Backgammon ID. They look like"
            " `XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10` and `4HPwATDgc/ABMA`."
        )
    match = _MATCH_ID.search(text)
    if not match and re.match(rf"\s*:\s*{_BASE64}", text[position.end() :]):
        raise FormatError("The match ID, after the colon, must have 12 characters.")
    return read_gnubg_id(position[0], match[0] if match else None)
