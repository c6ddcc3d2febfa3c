"""What the tutor says when it stops a choice."""

from typing import NamedTuple

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import GREEN, Control, button
from bot.chat.message import Message
from bot.chat.messages.coach.explanations import choice_name, explain
from bot.chat.messages.matches.turn_controls import CUBE_ACTIONS, MatchMove
from bot.chat.messages.practice.exercise_message import Exercise
from bot.coach.report import Choice, Mistake
from bot.language import Language, translatable
from bot.model import LiveMatch, MatchStep
from bot.rules.actions import Move


class _CubeWords(NamedTuple):
    blunder: str  # why the tutor stopped this action
    instead: str  # the label of a button that takes it in place of the blunder
    anyway: str  # the label of a button that takes it against the tutor's advice


# By the name that `Overrule.cube` gives each action.
_CUBE_WORDS = {
    "roll": _CubeWords(
        translatable(
            "**Wait:** rolling without doubling would be a blunder, so I have not done it."
        ),
        translatable("Roll instead"),
        translatable("Roll anyway"),
    ),
    "double": _CubeWords(
        translatable("**Wait:** doubling would be a blunder, so I have not done it."),
        translatable("Double instead"),
        translatable("Double anyway"),
    ),
    "take": _CubeWords(
        # Translators: to take is to accept a double.
        translatable("**Wait:** taking would be a blunder, so I have not done it."),
        translatable("Take instead"),
        translatable("Take anyway"),
    ),
    "drop": _CubeWords(
        # Translators: to drop is to refuse a double.
        translatable("**Wait:** dropping would be a blunder, so I have not done it."),
        translatable("Drop instead"),
        translatable("Drop anyway"),
    ),
}


class Overrule(Address, frozen=True, tag="Overrule"):
    """A choice that is made without asking the tutor again."""

    at: MatchStep
    cube: str = ""  # "roll", "double", "take" or "drop"
    moves: tuple[tuple[int, int], ...] = ()


def stopped_message(lang: Language, live: LiveMatch, mistake: Mistake) -> Message:
    """Explain a blunder, with buttons to choose again or to make it anyway."""
    made, best, player = mistake.made, mistake.best, live.players[mistake.seat]
    why = [explain(lang, mistake, text.bold(player.name))]
    if isinstance(made, Move):
        warning = lang.say(
            "**Wait:** `{play}` would be a blunder, so I have not done it.",
            play=choice_name(lang, made),
        )
        why.append(lang.say("The arrows show `{play}`.", play=choice_name(lang, best)))
        instead = button(lang.say("Try again"), MatchMove(live.at), GREEN)
    else:
        warning, better = lang.say(_CUBE_WORDS[_cube_name(made)].blunder), _cube_name(best)
        instead = button(lang.say(_CUBE_WORDS[better].instead), Overrule(live.at, better), GREEN)
    exercise = Exercise(lang, mistake.situation, player.preferences, text.names(lang, live))
    rows = [[instead, _anyway_button(lang, live, made)]]
    return Message("\n".join([f"🎓 {warning}", *why]), rows, exercise.picture(best))


def unchecked_message(lang: Language, live: LiveMatch, choice: Choice, why: str) -> Message:
    """Say that the tutor could not judge a choice, and `why`, with a button to make it anyway."""
    words = lang.say("The tutor cannot look at that, so I have not done it.")
    return Message(f"🎓 {words} {why}", [[_anyway_button(lang, live, choice)]])


def _anyway_button(lang: Language, live: LiveMatch, choice: Choice) -> Control:
    if isinstance(choice, Move):
        moves = tuple((step.start, step.end) for step in choice.steps)
        return button(lang.say("Play it anyway"), Overrule(live.at, moves=moves))
    name = _cube_name(choice)
    return button(lang.say(_CUBE_WORDS[name].anyway), Overrule(live.at, name))


def _cube_name(choice: Choice) -> str:
    """Name a cube action as `Overrule.cube` does. Players never see this name."""
    return next((name for name, kind in CUBE_ACTIONS.items() if isinstance(choice, kind)), "roll")
