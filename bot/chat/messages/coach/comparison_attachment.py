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
    caption: str | None = None,
) -> Attachment:
    """Draw the play that was made above the best one. `caption` is a label for the first.

    A cube action moves no checker, so its picture is the one board.
    """
    if not (isinstance(made, Move) and isinstance(best, Move)):
        return board_attachment.picture(lang, situation, preferences, names=names)
    # Translators: a label over a board, followed by the notation of the play that was made.
    made_label = caption or lang.say_in("caption", "Played")
    # Translators: a label over a board, followed by the notation of the best play.
    best_label = lang.say_in("caption", "Best")
    draw = partial(
        render_comparison,
        lang,
        situation,
        made.steps,
        best.steps,
        names=names,
        captions=(
            f"{made_label} {write_steps(made.steps)}",
            f"{best_label} {write_steps(best.steps)}",
        ),
        **board_attachment.look(preferences),
    )
    return attach("comparison.png", draw, describe_board(lang, situation, names=names))
