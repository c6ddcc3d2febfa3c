"""A player's record in one server."""

from functools import partial
from itertools import accumulate, groupby

from bot.chat import text
from bot.chat.levels import level_title
from bot.chat.message import Attachment, Message, attach
from bot.chat.messages import board_attachment
from bot.chat.messages.club.standing_words import (
    MEDALS,
    month_name,
    points_scored,
    rating_figure,
    skill_grade,
    skill_pr,
)
from bot.chat.tournaments.phrases import LONGEST_NAME
from bot.club.standings import Stats
from bot.engine import LEVELS
from bot.language import Language, translatable
from bot.model import Player
from bot.model.standing import ESTABLISHED_AFTER, Standing, span
from bot.render import render_chart
from bot.rules.rating import FIRST_RATING
from bot.store.history_rows import Outcome
from bot.store.title_rows import Titles

_MOST_TITLES = 5
_PLACES = {
    # Translators: a place on a month's podium. {month} reads like "March 2027".
    1: translatable("First in {month}"),
    2: translatable("Second in {month}"),
    3: translatable("Third in {month}"),
}


def stats_message(lang: Language, player: Player, stats: Stats, reader: Player) -> Message:
    """Show a player's titles, rating and results, and their record against the reader."""
    outcomes, titles = stats.outcomes, _title_lines(lang, stats.titles)
    if not outcomes and not titles:
        name = text.bold(player.name)
        return Message(lang.say("{player} has no wins or losses here yet.", player=name))
    rated = [outcome for outcome in outcomes if outcome.change is not None]
    ratings = list(accumulate((outcome.change or 0 for outcome in rated), initial=FIRST_RATING))
    lines = [f"## {text.plain(player.name)}", *titles]
    if stats.standing:
        lines += _standing_lines(lang, stats.standing, stats, max(ratings))
        lines += _rated_lines(lang, stats.standing, rated)
    if unrated := [o for o in outcomes if o.change is None and not o.level]:
        # Translators: these are numbers of matches. Use a form that suits any number.
        lines.append(lang.say("Unrated: {won} won, {lost} lost", **_record(unrated)))
    for level in LEVELS:
        if played := [outcome for outcome in outcomes if outcome.level == level]:
            lines.append(
                # Translators: {level} is the name of a level, such as Beginner.
                lang.say(
                    "Against the computer, {level}: {won} won, {lost} lost",
                    level=level_title(lang, level),
                    **_record(played),
                )
            )
    if shared := [outcome for outcome in outcomes if outcome.opponent_id == reader.user_id]:
        name = text.plain(reader.name)
        lines.append(
            lang.say("Against {player}: {won} won, {lost} lost", player=name, **_record(shared))
        )
    return Message("\n".join(lines), attachment=_chart(lang, ratings, reader) if rated else None)


def _chart(lang: Language, ratings: list[float], reader: Player) -> Attachment:
    """Draw a rating from its first value through each rated result."""
    title, theme = lang.say("Rating"), board_attachment.look(reader.preferences)["theme"]
    draw = partial(render_chart, lang, ratings, title=title, baseline=FIRST_RATING, theme=theme)
    described = lang.plural(
        "Rating over {count} result, from {first} to {last}.",
        "Rating over {count} results, from {first} to {last}.",
        len(ratings) - 1,
        first=round(ratings[0]),
        last=round(ratings[-1]),
    )
    return attach("rating.png", draw, described)


def _title_lines(lang: Language, titles: Titles) -> list[str]:
    """List the latest titles, newest first, and count the earlier ones by their medals."""
    dated: list[tuple[float, str, str]] = []  # each one's time, medal and words
    for name, won_at, size in titles.tournaments:
        date = f"<t:{int(won_at)}:d>"
        words = lang.plural(
            "Champion of **{tournament}**, {date}, {count} player",
            "Champion of **{tournament}**, {date}, {count} players",
            size,
            tournament=text.plain(name, LONGEST_NAME),
            date=date,
        )
        dated.append((won_at, "🏆", words))
    for month, rank in titles.months:
        words = lang.say(_PLACES[rank], month=month_name(lang, month))
        dated.append((span(month)[1], MEDALS[rank], words))
    dated.sort(reverse=True)
    lines = [f"{medal} {words}" for _, medal, words in dated[:_MOST_TITLES]]
    if earlier := [medal for _, medal, _ in dated[_MOST_TITLES:]]:
        counts = (f"{m}×{earlier.count(m)}" for m in ("🏆", *MEDALS.values()) if m in earlier)
        # Translators: titles that were won. {medals} reads like "🏆×2 🥇×1".
        lines.append(lang.say("Earlier titles: {medals}", medals=" ".join(counts)))
    return lines


def _standing_lines(lang: Language, standing: Standing, stats: Stats, peak: float) -> list[str]:
    """Give the player's rating and rank, for all time and this month, and their skill."""
    if not stats.place:
        place = lang.say("kept off the leaderboard")
    elif stats.place.idle:
        place = lang.say("rank {rank} (idle)", rank=stats.place.rank)
    else:
        place = lang.say("rank {rank}", rank=stats.place.rank)
    rating = lang.say("Rating **{rating}**", rating=rating_figure(standing))
    # Translators: the highest rating that a player has had.
    highest = lang.say("peak {rating}", rating=round(peak))
    lines = [f"{rating} · {place} · {highest}"]
    if standing.provisional:
        note = lang.plural(
            "The rating is provisional for {count} more result.",
            "The rating is provisional for {count} more results.",
            ESTABLISHED_AFTER - standing.wins - standing.losses,
        )
        lines.append(text.small(note))
    if month := stats.this_month:
        # Translators: {gain} reads like "+12".
        gain = lang.say("This month: rating {gain}", gain=rating_figure(month.standing))
        lines.append(f"{gain} · " + lang.say("rank {rank}", rank=month.rank))
    if standing.pr is not None:
        # Translators: {grade} is the name of a grade, such as Expert.
        skill = lang.say("Skill: **{grade}**", grade=skill_grade(lang, standing))
        # Translators: "over" means "measured across", not "more than".
        note = lang.plural(
            "That is over {count} rated decision. A lower PR is better.",
            "That is over {count} rated decisions. A lower PR is better.",
            standing.decisions,
        )
        lines += [f"{skill} · {skill_pr(lang, standing)}", text.small(note)]
    return lines


def _rated_lines(lang: Language, standing: Standing, rated: list[Outcome]) -> list[str]:
    """Give the rated record, gammons and streaks, without the wins that counted for nothing."""
    counted = [outcome for outcome in rated if outcome.points]
    # Translators: these are numbers of matches. Use a form that suits any number.
    record = lang.say("Rated: {won} won, {lost} lost", **_record(counted))
    lines = [f"{record} · {points_scored(lang, standing)}"]
    if left_out := len(rated) - len(counted):
        note = lang.plural(
            "That leaves out {count} win where the opponent gave up early.",
            "That leaves out {count} wins where the opponent gave up early.",
            left_out,
        )
        lines.append(text.small(note))
    if not counted:
        return lines
    gammons = lang.say(
        "Gammons and backgammons: {won} won, {lost} lost",
        won=sum(outcome.gammons_won for outcome in counted),
        lost=sum(outcome.gammons_lost for outcome in counted),
    )
    return [*lines, gammons, _streak_line(lang, rated)]


def _streak_line(lang: Language, rated: list[Outcome]) -> str:
    """Give the streaks. A win that counted for nothing adds to none, but it ends a losing one."""
    runs = groupby(rated, key=lambda outcome: outcome.won)
    streaks = [(won, sum(bool(outcome.points) for outcome in run)) for won, run in runs]
    winning, length = streaks[-1]
    if not length:
        current = lang.say("Streak: none")
    elif winning:
        current = lang.plural("Streak: {count} win", "Streak: {count} wins", length)
    else:
        current = lang.plural("Streak: {count} loss", "Streak: {count} losses", length)
    longest = max((length for won, length in streaks if won), default=0)
    # Translators: a player's longest winning streak.
    best = lang.plural("best {count} win", "best {count} wins", longest)
    return f"{current} · {best}"


def _record(outcomes: list[Outcome]) -> dict[str, int]:
    """Count the values for a message's `{won}` and `{lost}`."""
    won = sum(outcome.won for outcome in outcomes)
    return {"won": won, "lost": len(outcomes) - won}
