"""What a moderator can mend on the leaderboard. Each correction can be undone."""

from bot.matches import RefusedError, Request, Transaction, lookup
from bot.model import LiveMatch
from bot.model.standing import Standing
from bot.store import seat_rows, skill_rows, standing_rows


def set_voided(
    tx: Transaction, moderator: Request, user_id: int, match_id: int, voided: bool
) -> tuple[LiveMatch, float, list[Standing | None]]:
    """Take back what a match gave and cost, or give it again.

    Returns the match, when it ended, and the standings by seat.
    """
    live = lookup.finished_match(tx.db, moderator, match_id)
    if live.seat_of(user_id) is None:
        raise RefusedError("That player was not in that match. Pick the match from the list again.")
    if live.seat_of(moderator.user_id) is not None:
        raise RefusedError("You played in that match, so another moderator must do this.")
    if all(player.change is None for player in live.players):
        raise RefusedError("That match was not rated, so it changed nothing on the leaderboard.")
    if live.players[0].voided == voided:
        raise RefusedError("That match is already void." if voided else "That match is not void.")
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
        raise RefusedError("Your own place is for another moderator to decide.")
    if standing_rows.is_excluded(tx.db, guild_id, user_id) == excluded:
        raise RefusedError(
            "That player is already kept off the leaderboard."
            if excluded
            else "That player is not being kept off the leaderboard."
        )
    standing_rows.set_excluded(tx.db, guild_id, user_id, excluded)
