"""Text that runs from right to left. Pillow can order and join it only on hosts with FriBiDi."""

from unicodedata import bidirectional, category

from arabic_reshaper import reshape  # type: ignore[import-untyped]
from bidi import get_display  # type: ignore[import-untyped]

# Text between these two takes its own direction, and has no effect on the text around it.
ISOLATE, END_ISOLATE = "\u2068", "\u2069"
NON_JOINER = "\u200c"
_LEFT_TO_RIGHT_MARK, _RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"


def has_right_to_left(text: str) -> bool:
    """Say whether any text runs right to left. Arabic digits count: they reorder numbers too."""
    return not text.isascii() and any(bidirectional(each) in ("R", "AL", "AN") for each in text)


def as_drawn(text: str) -> str:
    """Order the visible characters from left to right, with Arabic letters joined."""
    if text.isascii():
        return text
    if has_right_to_left(text):
        text = get_display(reshape(text), base_dir="L")
    return "".join(each for each in text if category(each) != "Cf")


def with_ellipsis(text: str) -> str:
    """Add an ellipsis that is drawn where the text was cut, such as left of a Hebrew word."""
    last_letter = next(filter(str.isalpha, reversed(text)), "")
    mark = _RIGHT_TO_LEFT_MARK if has_right_to_left(last_letter) else _LEFT_TO_RIGHT_MARK
    return f"{text.rstrip()}…{mark}"
