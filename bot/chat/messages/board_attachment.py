"""A board picture as an attachment, drawn as its viewer likes it."""

from functools import partial
from typing import Any, TypedDict

from bot.chat.message import Attachment
from bot.language import Language
from bot.model import Preferences
from bot.render import DEFAULT_THEME, describe_board, render_board
from bot.render.board_worker import BoardWorker
from bot.rules import Situation, Turn

BOARDS = BoardWorker()


class Look(TypedDict):
    """The options that a player's preferences give to a picture of a board."""

    theme: str
    home_left: bool


def look(preferences: Preferences) -> Look:
    return {"theme": preferences.theme or DEFAULT_THEME, "home_left": preferences.home_left}


def picture(
    lang: Language,
    situation: Situation,
    preferences: Preferences,
    last_turn: Turn | None = None,
    **shown: Any,
) -> Attachment:
    """Attach a board. `shown` holds the options that its picture and alt text both take."""
    draw = partial(
        render_board, situation, last_turn=last_turn, lang=lang, **shown, **look(preferences)
    )
    return Attachment(
        "board.png", partial(BOARDS.draw, draw), describe_board(lang, situation, **shown)
    )
