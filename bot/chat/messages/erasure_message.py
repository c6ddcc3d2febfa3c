"""The warning before a player is erased."""

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import RED, button
from bot.chat.message import Message
from bot.language import Language


class EraseMe(Address, frozen=True, tag="EraseMe"):
    warned_at: int  # the ID of the interaction that this warning answered


def erasure_warning(lang: Language, open_matches: int, interaction_id: int) -> Message:
    forfeit = f" You forfeit {text.count(open_matches, 'open match', 'open matches')}."
    words = (
        "This erases your ratings, record, drills, streaks, settings and name, in every server, and"
        f" **cannot be undone**.{forfeit if open_matches else ''} You leave any tournament, and"
        " your opponents keep their results."
    )
    return Message(words, [[button("Erase me", EraseMe(interaction_id), RED)]])
