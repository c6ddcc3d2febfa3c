"""A player's record in one server."""

from functools import partial
from itertools import accumulate, groupby

from bot.chat import text
from bot.chat.message import Message, attach
from bot.chat.messages import board_attachment
from bot.chat.messages.club.standing_words import MEDALS, month_name, rating_figure, skill_grade
from bot.chat.tournaments.phrases import LONGEST_NAME
from bot.club.standings import Stats
from bot.engine import LEVELS
from bot.language import Language
from bot.model import Player
from bot.model.standing import ESTABLISHED_AFTER, Standing, span
from bot.render import render_chart
from bot.rules.rating import FIRST_RATING
from bot.store.history_rows import Outcome
from bot.store.title_rows import Titles

_MOST_TITLES = 5
_PLACES = {1: "First", 2: "Second", 3: "Third"}


def stats_message(lang: Language, player: Player, stats: Stats, reader: Player) -> Message:
    outcomes, titles = stats.outcomes, _title_lines(lang, stats.titles)
    if not outcomes and not titles:
        return Message(f"{text.bold(player.name)} has not finished a game here yet.")
    rated = [outcome for outcome in outcomes if outcome.change is not None]
    ratings = list(accumulate((outcome.change or 0 for outcome in rated), initial=FIRST_RATING))
    lines = [f"## {text.plain(player.name)}", *titles]
    if stats.standing:
        lines += _standing_lines(lang, stats.standing, stats, max(ratings))
        lines += _rated_lines(stats.standing, rated)
    if unrated := [o for o in outcomes if o.change is None and not o.level]:
        lines.append(f"Unrated: {_record(unrated)}")
    for number, level in LEVELS.items():
        if played := [outcome for outcome in outcomes if outcome.level == number]:
            lines.append(f"Against the computer, {level.title}: {_record(played)}")
    if shared := [outcome for outcome in outcomes if outcome.opponent_id == reader.user_id]:
        lines.append(f"Against {text.plain(reader.name)}: {_record(shared)}")
    theme = board_attachment.look(reader.preferences)["theme"]
    chart = attach(
        "rating.png",
        partial(render_chart, lang, ratings, title="Rating", baseline=FIRST_RATING, theme=theme),
        f"Rating over {text.count(len(rated), 'result')},"
        f" from {ratings[0]:.0f} to {ratings[-1]:.0f}.",
    )
    return Message("\n".join(lines), attachment=chart if rated else None)


def _title_lines(lang: Language, titles: Titles) -> list[str]:
    dated = [
        (
            at,
            f"🏆 Champion of **{text.plain(name, LONGEST_NAME)}**, <t:{int(at)}:d>, {size} players",
        )
        for name, at, size in titles.tournaments
    ] + [
        (span(month)[1], f"{MEDALS[rank]} {_PLACES[rank]} in {month_name(lang, month)}")
        for month, rank in titles.months
    ]
    lines = [line for _, line in sorted(dated, reverse=True)]
    if earlier := lines[_MOST_TITLES:]:
        medals = [line[0] for line in earlier]
        tally = (f"{m}×{medals.count(m)}" for m in ("🏆", *MEDALS.values()) if m in medals)
        return [*lines[:_MOST_TITLES], f"Earlier titles: {' '.join(tally)}"]
    return lines


def _standing_lines(lang: Language, standing: Standing, stats: Stats, peak: float) -> list[str]:
    place = "kept off the leaderboard"
    if stats.place:
        place = f"rank {stats.place.rank}" + " (idle)" * stats.place.idle
    lines = [f"Rating **{rating_figure(lang, standing)}** · {place} · peak {peak:.0f}"]
    if standing.provisional:
        wanted = text.count(ESTABLISHED_AFTER - standing.wins - standing.losses, "more result")
        lines.append(text.small(f"The rating is provisional for {wanted}."))
    if month := stats.this_month:
        lines.append(
            f"This month: rating {rating_figure(lang, month.standing)} · rank {month.rank}"
        )
    if standing.pr is not None:
        lines += [
            f"Skill: **{skill_grade(lang, standing)}** · PR {standing.pr:.1f}",
            text.small(f"That is over {standing.decisions} rated decisions. A lower PR is better."),
        ]
    return lines


def _rated_lines(standing: Standing, rated: list[Outcome]) -> list[str]:
    counted = [outcome for outcome in rated if outcome.points]
    lines = [f"Rated: {_record(counted)} · {text.count(standing.points, 'point')}"]
    if left_out := len(rated) - len(counted):
        wins = text.count(left_out, "win")
        lines.append(text.small(f"That leaves out {wins} where the opponent gave up early."))
    if not counted:
        return lines
    streaks = [(won, len(list(run))) for won, run in groupby(outcome.won for outcome in counted)]
    winning, length = streaks[-1]
    streak = text.count(length, "win") if winning else text.count(length, "loss", "losses")
    best = max((length for won, length in streaks if won), default=0)
    won, lost = sum(o.gammons_won for o in counted), sum(o.gammons_lost for o in counted)
    return [
        *lines,
        f"Gammons and backgammons: {won} won, {lost} lost",
        f"Streak: {streak} · best {text.count(best, 'win')}",
    ]


def _record(outcomes: list[Outcome]) -> str:
    won = sum(outcome.won for outcome in outcomes)
    return f"{won} won, {len(outcomes) - won} lost"
