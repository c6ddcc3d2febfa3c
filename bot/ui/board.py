"""A board picture as an attachment, drawn as its viewer likes it."""

from typing import Any, TypedDict

from bot.render import DEFAULT_THEME, describe_board, draw_board
from bot.rules import Situation, Turn
from bot.store.records import Preferences
from bot.ui.message import Attachment


class Look(TypedDict):
    theme: str
    home_left: bool


def look(preferences: Preferences) -> Look:
    return {"theme": preferences.theme or DEFAULT_THEME, "home_left": preferences.home_left}


def picture(
    situation: Situation, preferences: Preferences, last_turn: Turn | None = None, **shown: Any
) -> Attachment:
    """`shown` goes to both the picture and its alt text: names, viewer, draft, result."""
    # Laying out sprites takes under a millisecond, and costs more on a thread, where each paste
    # hands the interpreter's lock over. Compressing, the slow part, is left for the thread.
    drawn = draw_board(situation, last_turn=last_turn, **shown, **look(preferences))
    return Attachment("board.png", drawn.png, describe_board(situation, **shown))
