"""Announcing what a moderator did to the leaderboard, and listing the results to pick from."""

from datetime import UTC, datetime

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
    assert live.match.winner is not None
    winner, loser = (live.players[seat] for seat in (live.match.winner, 1 - live.match.winner))
    win = f"the win of {text.mention(lang, winner)} over {text.mention(lang, loser)} on <t:{int(ended_at)}:f>"
    deed = f"voided {win}" if voided else f"restored {win}, which was void"
    ratings = ", ".join(
        f"{text.plain(player.name)}"
        f" **{rating_figure(lang, standing) if standing else f'{FIRST_RATING:.0f}'}**"
        f" ({signed(-player.change if voided else player.change)})"
        for player, standing in zip(live.players, standings, strict=True)
        if player.change is not None
    )
    effect = (
        "It no longer counts on the leaderboard. `/correct restore` undoes this."
        if voided
        else "It counts on the leaderboard again."
    )
    return _announcement(by, deed, [f"Ratings: {ratings}", text.small(effect)], live.players)


def exclusion_message(lang: Language, player: Player, by: Moderation, excluded: bool) -> Message:
    who = text.mention(lang, player)
    if not excluded:
        return _announcement(by, f"let {who} back on the leaderboard", [], [player])
    effect = "They can still play, and keep their rating. `/correct include` undoes this."
    return _announcement(by, f"took {who} off the leaderboard", [text.small(effect)], [player])


def result_label(lang: Language, result: RatedResult) -> str:
    """Plain text, for a command's suggestions."""
    outcome = "Won" if result.won else "Lost"
    against = f"{outcome} vs {text.one_line(result.opponent, 32)}"
    ended = datetime.fromtimestamp(result.ended_at, UTC)
    return f"{against} · {signed(result.change)} · {ended.day} {ended:%b %Y, %H:%M} UTC"


def _announcement(by: Moderation, deed: str, more: list[str], told: list[Player]) -> Message:
    lines = [f"{text.bold(by.name)} {deed}, as a moderator."]
    if by.reason.strip():
        lines.append(f"Their reason: {text.plain(by.reason, LONGEST_REASON)}")
    pings = [player.user_id for player in told if player.user_id]
    return Message("\n".join([*lines, *more]), pings=pings)
