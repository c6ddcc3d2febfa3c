"""A position that someone has pasted."""

from bot.chat.address import Address
from bot.chat.controls import BLUE, button
from bot.chat.message import Message
from bot.chat.messages import board_attachment
from bot.chat.messages.practice.puzzle_message import put_button
from bot.coach.marking import has_choice
from bot.formats import xgid
from bot.language import Language
from bot.model import Preferences
from bot.rules import Situation


class AnalysePosition(Address, frozen=True, tag="AnalysePosition"):
    """Asks for the engine's advice on a pasted position."""

    xgid: str


def position_message(
    lang: Language, situation: Situation, preferences: Preferences, in_server: bool
) -> Message:
    """Draw a position, with buttons to analyse it and to put it to the channel as a puzzle."""
    position_id = xgid(situation)
    # Translators: a button that asks the engine for the best choice in a position.
    row = [button(lang.say("Analyse"), AnalysePosition(position_id), BLUE, "🔎")]
    if in_server and has_choice(situation):
        row.append(put_button(lang, situation))
    return Message(
        f"`{position_id}`", [row], board_attachment.picture(lang, situation, preferences)
    )
