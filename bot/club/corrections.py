"""What a moderator can mend on the leaderboard. Each correction can be undone."""

from enum import Enum, auto

from bot.matches import RefusedError, Request, Transaction, lookup
from bot.model import LiveMatch
from bot.model.standing import Standing
from bot.store import seat_rows, skill_rows, standing_rows


class CorrectionRefusal(Enum):
    """The cause of a RefusedError about a correction."""

    NOT_THEIR_MATCH = auto()
    OWN_MATCH = auto()
    UNRATED = auto()
    OWN_PLACE = auto()
    ALREADY_VOID = auto()
    NOT_VOID = auto()
    ALREADY_EXCLUDED = auto()
    NOT_EXCLUDED = auto()


def set_voided(
    tx: Transaction, moderator: Request, user_id: int, match_id: int, voided: bool
) -> tuple[LiveMatch, float, list[Standing | None]]:
    """Void a rated match, undoing its effect on both players' standings, or restore it.

    Returns the match, when it ended, and the standings by seat.
    """
    live = lookup.finished_match(tx.db, moderator, match_id)
    if live.seat_of(user_id) is None:
        raise RefusedError(CorrectionRefusal.NOT_THEIR_MATCH)
    if live.seat_of(moderator.user_id) is not None:
        raise RefusedError(CorrectionRefusal.OWN_MATCH)
    if not live.terms.rated:
        raise RefusedError(CorrectionRefusal.UNRATED)
    if live.players[0].voided == voided:
        raise RefusedError(CorrectionRefusal.ALREADY_VOID if voided else CorrectionRefusal.NOT_VOID)
    seat_rows.set_voided(tx.db, live.id, voided)
    standing_rows.count_result(tx.db, live, -1 if voided else 1)
    skill_rows.refresh(tx.db, live.id)
    guild_id = live.venue.guild_id
    standings = [standing_rows.get(tx.db, guild_id, each.user_id or 0) for each in live.players]
    return live, seat_rows.ended_at(tx.db, live.id), standings


def set_excluded(tx: Transaction, moderator: Request, user_id: int, excluded: bool) -> None:
    """Keep a player off the leaderboard, or let them back on. Their results count meanwhile."""
    guild_id = moderator.venue.guild_id
    if user_id == moderator.user_id:
        raise RefusedError(CorrectionRefusal.OWN_PLACE)
    if standing_rows.is_excluded(tx.db, guild_id, user_id) == excluded:
        raise RefusedError(
            CorrectionRefusal.ALREADY_EXCLUDED if excluded else CorrectionRefusal.NOT_EXCLUDED
        )
    standing_rows.set_excluded(tx.db, guild_id, user_id, excluded)
