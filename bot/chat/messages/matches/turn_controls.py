"""The controls under a match's newest board: only what would work now."""

from typing import Literal, NamedTuple

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import BLUE, GREEN, RED, Control, Row, button
from bot.chat.messages.coach.hint_message import HintAddress
from bot.chat.messages.move_controls import MoveAddress, move_rows
from bot.language import Language
from bot.model import LiveMatch, MatchStep
from bot.rules import Dice, Draft
from bot.rules.actions import Double, Drop, Take

Question = Literal["double", "drop"]
CUBE_ACTIONS: dict[str, type[Double | Take | Drop]] = {
    "double": Double,
    "take": Take,
    "drop": Drop,
}


class MatchMove(MoveAddress, frozen=True, tag="MatchMove"):
    at: MatchStep


class RollDice(Address, frozen=True, tag="RollDice"):
    at: MatchStep
    keep_rolling: bool = False


class StopRolling(Address, frozen=True, tag="StopRolling"):
    at: MatchStep


class AskFirst(Address, frozen=True, tag="AskFirst"):
    at: MatchStep
    question: Question


class TurnCube(Address, frozen=True, tag="TurnCube"):
    at: MatchStep
    choice: Literal["double", "take", "drop"]


class AnswerOffer(Address, frozen=True, tag="AnswerOffer"):
    at: MatchStep
    choice: Literal["accept", "refuse", "withdraw"]


class Claim(Address, frozen=True, tag="Claim"):
    at: MatchStep


class More(Address, frozen=True, tag="More"):
    """Stands in for the slash commands, where a player may have none."""

    at: MatchStep


class SetTutor(Address, frozen=True, tag="SetTutor"):
    at: MatchStep
    on: bool


class Focus(NamedTuple):
    """Where the player is inside their turn. It lives in the controls' addresses alone."""

    draft: Draft | None = None
    first_die: int = 0
    asking: Question | None = None


def turn_rows(lang: Language, live: LiveMatch, focus: Focus, late: bool) -> list[Row]:
    at, now = live.at, live.match.situation
    extra = [button("Claim the match", Claim(at), RED, "⏰")] if late else []
    rolling = [text.names(lang, live)[seat] for seat in live.people if live.keeps_rolling(seat)]
    if rolling and not live.awaits_computer:
        whom = "me" if len(rolling) == len(live.people) else text.one_line(rolling[0], 20)
        extra.append(button(f"Stop rolling for {whom}", StopRolling(at)))
    if live.venue.replies_only:
        extra.append(button("More", More(at)))
    if live.awaits_computer:
        return [extra]
    if live.computer is not None and not live.match.offer:
        extra = [*_help(live), *extra]
    if focus.draft and now.dice:
        return move_rows(lang, focus.draft, now.dice, MatchMove(at), focus.first_die, extra)
    if now.may_double and not (live.match.offer or live.has_tutor(now.turn)):
        extra.insert(0, button("Keep rolling", RollDice(at, keep_rolling=True)))
    return [_deciding(live, focus), extra]


def button_legend(lang: Language, dice: Dice) -> str:
    high, low = max(dice), min(dice)
    both = f"Blue buttons play the {high}, grey ones the {low}"
    return f"Each button plays one {high}" if high == low else both


def _help(live: LiveMatch) -> list[Control]:
    """In a game against the computer. Where More takes the room, /settings has the tutor."""
    hint = button("Hint", HintAddress(live.at))
    if live.venue.replies_only:
        return [hint]
    on = live.has_tutor(live.match.situation.to_act)
    return [hint, button(f"Tutor: {'on' if on else 'off'}", SetTutor(live.at, not on))]


def _deciding(live: LiveMatch, focus: Focus) -> list[Control]:
    at, now = live.at, live.match.situation
    if live.match.offer:
        return [
            button("Accept", AnswerOffer(at, "accept"), GREEN),
            button("Refuse", AnswerOffer(at, "refuse"), RED),
            button("Withdraw", AnswerOffer(at, "withdraw")),
        ]
    first = (
        button("Take", TurnCube(at, "take"), GREEN)
        if now.doubled
        else button("Roll", RollDice(at), BLUE, "🎲")
    )
    if focus.asking:
        # "Go back" covers the place of the button just tapped, so a double tap decides nothing.
        cube = now.cube.value
        yes = f"Yes, to {2 * cube}" if focus.asking == "double" else f"Yes, lose {cube}"
        back = button("Go back", MatchMove(at))
        return [first, back, button(yes, TurnCube(at, focus.asking), RED)]
    if now.doubled:
        return [first, button("Drop", AskFirst(at, "drop"), RED)]
    return [first, *([button("Double", AskFirst(at, "double"))] if now.may_double else [])]
