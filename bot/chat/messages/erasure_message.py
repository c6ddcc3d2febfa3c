"""What `/forget-me` says, before and after it erases a player."""

from bot.chat.address import Address
from bot.chat.controls import RED, button
from bot.chat.message import Message
from bot.language import Language
from bot.store.erasure import Sanctions


class EraseMe(Address, frozen=True, tag="EraseMe"):
    warned_at: int  # the ID of the interaction that this warning answered
    # The sanctions that it said would stand.
    excluded: bool = False
    barred: bool = False


def erasure_warning(
    lang: Language,
    open_matches: int,
    sanctions: Sanctions,
    interaction_id: int,
    again: bool = False,
) -> Message:
    """Say what erasure will do, and ask first. It asks `again` if that has changed meanwhile."""
    sentences = []
    if again:
        sentences.append(lang.say("Nothing is erased yet, since things have changed. Read again."))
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
    paragraphs = [" ".join(sentences), *([_what_stands(lang, sanctions)] if any(sanctions) else [])]
    erase = button(lang.say("Erase me"), EraseMe(interaction_id, *sanctions), RED)
    return Message("\n\n".join(paragraphs), [[erase]])


def erased_message(lang: Language) -> Message:
    return Message(lang.say("You are erased. Messages that I posted before remain."))


def _what_stands(lang: Language, sanctions: Sanctions) -> str:
    sentences = []
    if sanctions.excluded:
        sentences.append(lang.say("You stay off any leaderboard that a moderator took you off."))
    if sanctions.barred:
        sentences.append(lang.say("You stay out of any tournament that you were removed from."))
    kept = lang.say("For that I keep a code, made from your ID, that recognises your account.")
    return " ".join([*sentences, kept])
