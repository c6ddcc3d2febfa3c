"""What `/forget-me` says, before and after it erases a player."""

from bot.chat.address import Address
from bot.chat.controls import RED, button
from bot.chat.message import Message
from bot.language import Language


class EraseMe(Address, frozen=True, tag="EraseMe"):
    warned_at: int  # the ID of the interaction that this warning answered


def erasure_warning(
    lang: Language, open_matches: int, interaction_id: int, again: bool = False
) -> Message:
    """Say what erasure will do, and ask first. It asks `again` if a match has begun meanwhile."""
    sentences = []
    if again:
        sentences.append(
            lang.say("Nothing is erased yet, since you have started a match meanwhile.")
        )
    sentences.append(
        lang.say(
            "This erases your ratings, record, drills, streaks, settings and name, in every server,"
            " and **cannot be undone**."
        )
    )
    if open_matches:
        sentences.append(
            lang.plural(
                "You forfeit {count} open match.", "You forfeit {count} open matches.", open_matches
            )
        )
    sentences.append(lang.say("You leave any tournament, and your opponents keep their results."))
    erase = button(lang.say("Erase me"), EraseMe(interaction_id), RED)
    return Message(" ".join(sentences), [[erase]])


def erased_message(lang: Language) -> Message:
    return Message(lang.say("You are erased. Messages that I posted before remain."))
