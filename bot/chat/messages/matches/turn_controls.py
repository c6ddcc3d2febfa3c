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
    """Asks the player to confirm a double or a drop, which cannot be undone."""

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
    """Opens a menu of what the slash commands do, where a player may not have them."""

    at: MatchStep


class SetTutor(Address, frozen=True, tag="SetTutor"):
    at: MatchStep
    on: bool


class Focus(NamedTuple):
    """How far a player has got in their turn: a play half made, or a question to confirm.

    It is never stored. Each control's address holds the focus that it leads to.
    """

    draft: Draft | None = None
    first_die: int = 0
    asking: Question | None = None


def turn_rows(lang: Language, live: LiveMatch, focus: Focus, late: bool) -> list[Row]:
    """Lay out a turn's controls. `late` says that the player to act is out of time."""
    at, now = live.at, live.match.situation
    extra = [claim_button(lang, live)] if late else []
    rolling = [seat for seat in live.people if live.keeps_rolling(seat)]
    if rolling and not live.awaits_computer:
        if rolling == live.people:
            label = lang.say("Stop rolling for me")
        else:
            name = text.one_line(text.names(lang, live)[rolling[0]], 20)
            label = lang.say("Stop rolling for {name}", name=name)
        extra.append(button(label, StopRolling(at)))
    if live.venue.replies_only:
        # Translators: a button that opens a menu of other actions.
        extra.append(button(lang.say("More"), More(at)))
    if live.awaits_computer:
        return [extra]
    if live.computer is not None and not live.match.offer:
        extra = [*_hint_and_tutor(lang, live), *extra]
    if focus.draft and now.dice:
        return move_rows(lang, focus.draft, now.dice, MatchMove(at), focus.first_die, extra)
    if now.may_double and not (live.match.offer or live.has_tutor(now.turn)):
        # Translators: a button that has the bot roll for the player for the rest of the game.
        extra.insert(0, button(lang.say("Keep rolling"), RollDice(at, keep_rolling=True)))
    return [_decision_row(lang, live, focus), extra]


def claim_button(lang: Language, live: LiveMatch) -> Control:
    # Translators: a button that wins the match because the opponent is out of time.
    return button(lang.say("Claim the match"), Claim(live.at), RED, "⏰")


def button_legend(lang: Language, dice: Dice) -> str:
    """Say which die each colour of button plays."""
    high, low = max(dice), min(dice)
    if high == low:
        return lang.say("Each button plays one {die}", die=high)
    return lang.say("Blue buttons play the {high}, grey ones the {low}", high=high, low=low)


def _hint_and_tutor(lang: Language, live: LiveMatch) -> list[Control]:
    """Make the buttons for help in a game against the computer."""
    # Translators: a button that asks for advice.
    hint = button(lang.say("Hint"), HintAddress(live.at))
    if live.venue.replies_only:  # More takes the tutor's place, and /settings has it too
        return [hint]
    on = live.has_tutor(live.match.situation.to_act)
    label = lang.say("Tutor: on") if on else lang.say("Tutor: off")
    return [hint, button(label, SetTutor(live.at, not on))]


def _decision_row(lang: Language, live: LiveMatch, focus: Focus) -> list[Control]:
    """Make the buttons that answer an offer or a double, or that roll or double."""
    at, now = live.at, live.match.situation
    if live.match.offer:
        return [
            button(lang.say("Accept"), AnswerOffer(at, "accept"), GREEN),
            # Translators: a button that turns down an offer to resign or to cancel.
            button(lang.say("Refuse"), AnswerOffer(at, "refuse"), RED),
            button(lang.say_in("take back", "Withdraw"), AnswerOffer(at, "withdraw")),
        ]
    if now.doubled:
        # Translators: a button that accepts a double.
        first = button(lang.say("Take"), TurnCube(at, "take"), GREEN)
    else:
        # Translators: a button that rolls the dice.
        first = button(lang.say("Roll"), RollDice(at), BLUE, "🎲")
    if focus.asking:
        if focus.asking == "double":
            # Translators: a button that confirms a double. {cube} is the new stake.
            yes = lang.say("Yes, to {cube}", cube=2 * now.cube.value)
        else:
            # Translators: a button that confirms a drop. {points} is a number.
            yes = lang.say("Yes, lose {points}", points=now.cube.value)
        # "Go back" covers the place of the button just tapped, so a double tap decides nothing.
        back = button(lang.say("Go back"), MatchMove(at))
        return [first, back, button(yes, TurnCube(at, focus.asking), RED)]
    if now.doubled:
        # Translators: a button that refuses a double, and so loses the game.
        return [first, button(lang.say("Drop"), AskFirst(at, "drop"), RED)]
    if now.may_double:
        # Translators: a button that offers to double the stake.
        return [first, button(lang.say("Double"), AskFirst(at, "double"))]
    return [first]
