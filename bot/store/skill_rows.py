"""Each player's Skill: their PR in rated play, kept in their standings so that ranking is quick."""

from collections.abc import Sequence
from math import inf

from bot.model.performance import Losses
from bot.model.standing import ALL_TIME, RECENT_DECISIONS, Month, Standing, month_of, span
from bot.store import standing_rows
from bot.store.connection import Db


def record(db: Db, match_id: int, by_seat: Sequence[Losses]) -> None:
    """Save what an analysed match adds to its players' Skill, if it was played as rated."""
    db.executemany(
        "UPDATE performances SET skill_decisions = ?, skill_loss = ?"
        " WHERE report_id = ? AND seat = ? AND rated",  # a match's report has the match's ID
        [(each.decisions, each.loss, match_id, seat) for seat, each in enumerate(by_seat)],
    )
    refresh(db, match_id)


def refresh(db: Db, match_id: int) -> None:
    """Work out the Skill of a match's players again, after it is analysed, voided or restored."""
    sql = """
        SELECT seats.guild_id, user_id, ended_at FROM seats JOIN matches ON id = match_id
        WHERE id = ? AND json_extract(terms, '$.rated')"""
    for guild_id, user_id, ended_at in db.execute(sql, (match_id,)).fetchall():
        for month in (ALL_TIME, month_of(ended_at)):
            if standing := standing_rows.get(db, guild_id, user_id, month):
                losses = _losses(db, standing)
                standing.decisions = losses.decisions
                standing.pr = round(losses.pr or 0, 1) if losses.grade else None
                standing_rows.save(db, standing)


def awaiting_analysis(db: Db, guild_id: int, month: Month) -> int:
    """Count a server's rated matches that ended in this period and have yet to be analysed."""
    sql = """
        SELECT count(*) FROM matches INDEXED BY matches_to_analyse
        CROSS JOIN seats ON match_id = id AND seat = 0
        WHERE NOT open AND NOT analysed AND json_extract(terms, '$.rated') = 1
            AND matches.guild_id = ? AND ended_at >= ? AND ended_at < ? AND NOT voided"""
    return int(db.execute(sql, (guild_id, *span(month))).fetchone()[0])


def _losses(db: Db, standing: Standing) -> Losses:
    """Add up a player's rated losses in the standing's month or, for all time, their latest.

    A match that ended with no result counts too, or a player could cancel one that went badly.
    """
    rows = db.execute(
        """
        SELECT skill_decisions, skill_loss FROM performances JOIN seats USING (match_id, seat)
        WHERE performances.user_id = ? AND performances.guild_id = ?
            AND played_at >= ? AND played_at < ? AND rated AND NOT voided
        ORDER BY played_at DESC
        """,
        (standing.user_id, standing.guild_id, *span(standing.month)),
    )
    enough = RECENT_DECISIONS if standing.month == ALL_TIME else inf
    losses = Losses()
    while losses.decisions < enough and (row := rows.fetchone()):
        losses += Losses(*row)
    return losses
