"""Announcing what a moderator did to the leaderboard, and listing the results to pick from."""

from collections.abc import Iterable
from datetime import UTC, datetime

from babel.dates import format_skeleton

from bot.chat import text
from bot.chat.message import Message
from bot.chat.messages.club.standing_words import rating_figure
from bot.chat.messages.matches.rating_lines import signed
from bot.language import Language
from bot.model import LiveMatch, Moderation, Player
from bot.model.standing import Standing
from bot.rules.rating import FIRST_RATING
from bot.store.history_rows import RatedResult

LONGEST_REASON = 200


def void_message(
    lang: Language,
    live: LiveMatch,
    ended_at: float,
    standings: list[Standing | None],
    by: Moderation,
    voided: bool,
) -> Message:
    """Announce that a result was voided or restored, with the ratings that this leaves."""
    assert live.match.winner is not None
    facts = {
        "moderator": text.bold(by.moderator.name),
        "winner": text.mention(lang, live.players[live.match.winner]),
        "loser": text.mention(lang, live.players[1 - live.match.winner]),
        "date": f"<t:{int(ended_at)}:f>",
    }
    if voided:
        deed = lang.say(
            "{moderator} voided the win of {winner} over {loser} on {date}, as a moderator.",
            **facts,
        )
        effect = lang.say("It no longer counts on the leaderboard. `/correct restore` undoes this.")
    else:
        deed = lang.say(
            "{moderator} restored the win of {winner} over {loser} on {date}, which was void,"
            " as a moderator.",
            **facts,
        )
        effect = lang.say("It counts on the leaderboard again.")
    ratings = lang.series(
        f"{text.plain(text.name(lang, player))}"
        f" **{rating_figure(standing) if standing else f'{FIRST_RATING:.0f}'}**"
        f" ({signed(-player.change if voided else player.change)})"
        for player, standing in zip(live.players, standings, strict=True)
        if player.change is not None
    )
    more = [lang.say("Ratings: {ratings}", ratings=ratings), text.small(effect)]
    return _announcement(lang, deed, by.reason, more, live.players)


def exclusion_message(lang: Language, player: Player, by: Moderation, excluded: bool) -> Message:
    """Announce that a player was taken off the leaderboard, or let back on."""
    facts = {"moderator": text.bold(by.moderator.name), "player": text.mention(lang, player)}
    if not excluded:
        deed = lang.say(
            "{moderator} let {player} back on the leaderboard, as a moderator.", **facts
        )
        return _announcement(lang, deed, by.reason, [], [player])
    deed = lang.say("{moderator} took {player} off the leaderboard, as a moderator.", **facts)
    effect = lang.say("They can still play, and keep their rating. `/correct include` undoes this.")
    return _announcement(lang, deed, by.reason, [text.small(effect)], [player])


def result_label(lang: Language, result: RatedResult) -> str:
    """Describe a result in plain text, for the list from which a moderator picks a match."""
    opponent = text.one_line(result.opponent or lang.say("Former player"), 32)
    if result.won:
        outcome = lang.say("Won vs {opponent}", opponent=opponent)
    else:
        outcome = lang.say("Lost vs {opponent}", opponent=opponent)
    ended = datetime.fromtimestamp(result.ended_at, UTC)
    when = lang.say(
        "{date}, {time} UTC",
        date=format_skeleton("yMMMd", ended, locale=lang.locale),
        time=format_skeleton("Hm", ended, locale=lang.locale),
    )
    return f"{outcome} · {signed(result.change)} · {when}"


def _announcement(
    lang: Language, deed: str, reason: str, more: list[str], pinged: Iterable[Player]
) -> Message:
    lines = [deed]
    if reason.strip():
        # Translators: "Their" is one moderator's.
        lines.append(lang.say("Their reason: {reason}", reason=text.plain(reason, LONGEST_REASON)))
    pings = [player.user_id for player in pinged if player.user_id]
    return Message("\n".join([*lines, *more]), pings=pings)
