"""What the tutor says when it stops a choice."""

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import GREEN, Control, button
from bot.chat.message import Message
from bot.chat.messages.coach.explanations import choice_name, explain
from bot.chat.messages.matches.turn_controls import MatchMove
from bot.chat.messages.practice.exercise_message import Exercise
from bot.coach.report import Choice, Mistake
from bot.language import Language
from bot.model import LiveMatch, MatchStep
from bot.rules.actions import Move

_CUBE_CHOICES = {
    "Roll": "rolling without doubling",
    "Double": "doubling",
    "Take": "taking",
    "Drop": "dropping",
}


class Overrule(Address, frozen=True, tag="Overrule"):
    """A choice that is made without asking the tutor again."""

    at: MatchStep
    cube: str = ""  # "roll", "double", "take" or "drop"
    moves: tuple[tuple[int, int], ...] = ()


def stopped_message(lang: Language, live: LiveMatch, mistake: Mistake) -> Message:
    made, best, player = mistake.made, mistake.best, live.players[mistake.seat]
    what = _CUBE_CHOICES.get(_verb(lang, made)) or f"`{choice_name(lang, made)}`"
    lines = [
        f"🎓 **Wait:** {what} would be a blunder, so I have not done it.",
        explain(lang, mistake, text.bold(player.name)),
    ]
    exercise = Exercise(mistake.situation, player.preferences, text.names(lang, live))
    if isinstance(made, Move):
        lines.append(f"The arrows show `{choice_name(lang, best)}`.")
        instead = button("Try again", MatchMove(live.at), GREEN)
    else:
        instead = button(f"{_verb(lang, best)} instead", _overrule(lang, live, best), GREEN)
    return Message("\n".join(lines), [[instead, _anyway(lang, live, made)]], exercise.picture(best))


def unchecked_message(lang: Language, live: LiveMatch, choice: Choice, why: str) -> Message:
    words = f"🎓 The tutor cannot look at that, so I have not done it. {why}"
    return Message(words, [[_anyway(lang, live, choice)]])


def _anyway(lang: Language, live: LiveMatch, choice: Choice) -> Control:
    return button(f"{_verb(lang, choice)} anyway", _overrule(lang, live, choice))


def _verb(lang: Language, choice: Choice) -> str:
    if isinstance(choice, Move):
        return "Play it"
    return choice_name(lang, choice) if choice else "Roll"


def _overrule(lang: Language, live: LiveMatch, choice: Choice) -> Overrule:
    if isinstance(choice, Move):
        return Overrule(live.at, moves=tuple((step.start, step.end) for step in choice.steps))
    return Overrule(live.at, _verb(lang, choice).lower())
