"""A player's record in one server."""

from functools import partial
from itertools import groupby

from bot.chat import text
from bot.chat.message import Message, attach
from bot.chat.messages import board_attachment
from bot.engine import LEVELS
from bot.model import Player
from bot.render import render_chart
from bot.rules.rating import FIRST_RATING
from bot.store.history_rows import Outcome
from bot.store.standing_rows import Standing


def stats_message(
    player: Player, ranked: tuple[int, Standing] | None, outcomes: list[Outcome], reader: Player
) -> Message:
    if not outcomes:
        return Message(f"{text.bold(player.name)} has not finished a game here yet.")
    rated = [outcome for outcome in outcomes if outcome.rating is not None]
    ratings = [FIRST_RATING, *(outcome.rating or 0 for outcome in rated)]
    lines = [f"## {text.plain(player.name)}"]
    if ranked:
        lines += _rated_lines(*ranked, rated, max(ratings))
    if unrated := [o for o in outcomes if o.rating is None and not o.level]:
        lines.append(f"Unrated: {_record(unrated)}")
    for number, level in LEVELS.items():
        if played := [outcome for outcome in outcomes if outcome.level == number]:
            lines.append(f"Against the computer, {level.title}: {_record(played)}")
    if reader.user_id != player.user_id:
        shared = [outcome for outcome in outcomes if outcome.opponent_id == reader.user_id]
        lines.append(f"Against {text.plain(reader.name)}: {_record(shared)}")
    theme = board_attachment.look(reader.preferences)["theme"]
    chart = attach(
        "rating.png",
        partial(render_chart, ratings, title="Rating", baseline=FIRST_RATING, theme=theme),
        f"Rating over {len(rated)} results, from {ratings[0]:.0f} to {ratings[-1]:.0f}.",
    )
    return Message("\n".join(lines), attachment=chart if rated else None)


def _rated_lines(rank: int, standing: Standing, rated: list[Outcome], peak: float) -> list[str]:
    streaks = [(won, len(list(run))) for won, run in groupby(outcome.won for outcome in rated)]
    winning, length = streaks[-1]
    streak = text.count(length, "win") if winning else text.count(length, "loss", "losses")
    best = max((length for won, length in streaks if won), default=0)
    won, lost = sum(o.gammons_won for o in rated), sum(o.gammons_lost for o in rated)
    return [
        f"Rating **{standing.rating:.0f}** · rank {rank} · peak {peak:.0f}",
        f"Rated: {_record(rated)} · {text.count(standing.points, 'point')}",
        f"Gammons and backgammons: {won} won, {lost} lost",
        f"Streak: {streak} · best {text.count(best, 'win')}",
    ]


def _record(outcomes: list[Outcome]) -> str:
    won = sum(outcome.won for outcome in outcomes)
    return f"{won} won, {len(outcomes) - won} lost"
