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
    if all(player.change is None for player in live.players):
        return _void_without_result(lang, live, ended_at, by, voided)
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


def _void_without_result(
    lang: Language, live: LiveMatch, ended_at: float, by: Moderation, voided: bool
) -> Message:
    """Announce the same of a match that changed no rating, such as one that was cancelled."""
    facts = {
        "moderator": text.bold(by.moderator.name),
        "players": lang.all_of(text.mention(lang, player) for player in live.players),
        "date": f"<t:{int(ended_at)}:f>",
    }
    if voided:
        deed = lang.say(
            "{moderator} voided the match between {players} on {date}, as a moderator.", **facts
        )
        effect = lang.say("It no longer counts in Skill. `/correct restore` undoes this.")
    else:
        deed = lang.say(
            "{moderator} restored the match between {players} on {date}, which was void, as a"
            " moderator.",
            **facts,
        )
        effect = lang.say("It counts in Skill again.")
    return _announcement(lang, deed, by.reason, [text.small(effect)], live.players)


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
    if result.change is None:
        outcome = [lang.say("No rated result vs {opponent}", opponent=opponent)]
    elif result.won:
        outcome = [lang.say("Won vs {opponent}", opponent=opponent), signed(result.change)]
    else:
        outcome = [lang.say("Lost vs {opponent}", opponent=opponent), signed(result.change)]
    ended = datetime.fromtimestamp(result.ended_at, UTC)
    when = lang.say(
        "{date}, {time} UTC",
        date=format_skeleton("yMMMd", ended, locale=lang.locale),
        time=format_skeleton("Hm", ended, locale=lang.locale),
    )
    return " · ".join([*outcome, when])


def _announcement(
    lang: Language, deed: str, reason: str, more: list[str], pinged: Iterable[Player]
) -> Message:
    lines = [deed]
    if reason.strip():
        # Translators: "Their" is one moderator's.
        lines.append(lang.say("Their reason: {reason}", reason=text.plain(reason, LONGEST_REASON)))
    pings = [player.user_id for player in pinged if player.user_id]
    return Message("\n".join([*lines, *more]), pings=pings)
