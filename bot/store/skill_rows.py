"""Each player's Skill: their PR in rated play, kept in their standings so that ranking is quick."""

from math import inf

from bot.model.performance import Losses
from bot.model.standing import ALL_TIME, RECENT_DECISIONS, Standing, month_of, span
from bot.store import standing_rows
from bot.store.connection import Db


def refresh(db: Db, match_id: int) -> None:
    """Work out the Skill of a match's players again, after it is analysed, voided or restored."""
    sql = "SELECT guild_id, user_id, ended_at FROM seats WHERE match_id = ? AND change IS NOT NULL"
    for guild_id, user_id, ended_at in db.execute(sql, (match_id,)).fetchall():
        for month in (ALL_TIME, month_of(ended_at)):
            if standing := standing_rows.get(db, guild_id, user_id, month):
                losses = _losses(db, standing)
                standing.decisions = losses.decisions
                standing.pr = round(losses.pr or 0, 1) if losses.grade else None
                standing_rows.save(db, standing)


def _losses(db: Db, standing: Standing) -> Losses:
    """Add up a player's rated losses in the standing's month or, for all time, their latest."""
    rows = db.execute(
        """
        SELECT skill_decisions, skill_loss FROM performances JOIN seats USING (match_id, seat)
        WHERE performances.user_id = ? AND performances.guild_id = ?
            AND played_at >= ? AND played_at < ? AND change IS NOT NULL AND NOT voided
        ORDER BY played_at DESC
        """,
        (standing.user_id, standing.guild_id, *span(standing.month)),
    )
    enough = RECENT_DECISIONS if standing.month == ALL_TIME else inf
    losses = Losses()
    while losses.decisions < enough and (row := rows.fetchone()):
        losses += Losses(*row)
    return losses
