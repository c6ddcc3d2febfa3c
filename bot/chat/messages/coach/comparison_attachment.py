"""The picture of a choice beside the best one."""

from functools import partial

from bot.chat.message import Attachment, attach
from bot.chat.messages import board_attachment
from bot.coach.report import Choice
from bot.language import Language
from bot.model import Preferences
from bot.render import describe_board, render_comparison
from bot.rules import Situation, write_steps
from bot.rules.actions import Move


def comparison(
    lang: Language,
    situation: Situation,
    made: Choice,
    best: Choice,
    names: tuple[str, str],
    preferences: Preferences,
    caption: str = "Played",
) -> Attachment:
    """Two plays, one above the other. A cube action moves nothing, so it gets the one board."""
    if not (isinstance(made, Move) and isinstance(best, Move)):
        return board_attachment.picture(lang, situation, preferences, names=names)
    draw = partial(
        render_comparison,
        lang,
        situation,
        made.steps,
        best.steps,
        names=names,
        captions=(f"{caption} {write_steps(made.steps)}", f"Best {write_steps(best.steps)}"),
        **board_attachment.look(preferences),
    )
    return attach("comparison.png", draw, describe_board(lang, situation, names=names))
