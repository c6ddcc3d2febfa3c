"""A page of a server's leaderboard, and the controls that choose another."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from discord import SelectOption

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import BLUE, GREY, Row, button, menu, pager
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
from bot.chat.messages.coach.grades import PR_MEANING
from bot.club.standings import LeaderboardView, Podium
from bot.language import Language, translatable
from bot.model import DAY, Player
from bot.model.standing import ALL_TIME, ESTABLISHED_AFTER, IDLE_AFTER, Month, Order, span
from bot.render.leaderboard_picture import Cell, LeaderboardRow, render_leaderboard
from bot.store.leaderboard_rows import Leaderboard, Place

THIS_MONTH: Month = -1  # in an address: whichever month it is at the click

_LONGEST_ALT_TEXT = 1024
_LONGEST_DESCRIPTION = 100


class _OrderWords(NamedTuple):
    button: str
    all_time_heading: str
    month_heading: str


_ORDER_WORDS: dict[Order, _OrderWords] = {
    "rating": _OrderWords(
        translatable("Rating"),
        translatable("All time, by rating"),
        translatable("{month}, by rating"),
    ),
    "wins": _OrderWords(
        # Translators: a button that ranks players by how many matches they have won.
        translatable("Wins"),
        translatable("All time, by wins"),
        translatable("{month}, by wins"),
    ),
    "points": _OrderWords(
        # Translators: points that were scored, not those of the board.
        translatable("Points"),
        translatable("All time, by points"),
        translatable("{month}, by points"),
    ),
    "skill": _OrderWords(
        # Translators: how well someone plays, as the engine measures it by PR.
        translatable("Skill"),
        translatable("All time, by skill"),
        translatable("{month}, by skill"),
    ),
}


class LeaderboardPage(Address, frozen=True, tag="LeaderboardPage"):
    reader_id: int
    control: str  # Discord wants distinct IDs, even for two controls that lead to one page
    order: Order
    page: int
    month: Month


def leaderboard_message(
    lang: Language, view: LeaderboardView, reader: Player, orders: Sequence[Order]
) -> Message:
    """Show a page and the reader's own place, with a button for each of `orders`."""
    board = view.board
    if not board.places and board.month == ALL_TIME and board.order != "skill":
        return Message(
            lang.say("Nobody has a place here yet. Finish a rated `/challenge` to be the first.")
        )
    rows = _controls(lang, view, reader.user_id or 0, orders)
    if not board.places:
        why = _unanalysed(lang, view) or [_nobody(lang, board)]
        return Message("\n".join([_heading(lang, board), *why]), rows)
    places = [*board.places, *([board.own] if board.own and board.own not in board.places else [])]
    lines = [_heading(lang, board), *_podium_lines(lang, view), *_unlisted(lang, view, reader)]
    lines += _unanalysed(lang, view)
    lines.append(text.small(" ".join(_legend(lang, board, places))))
    return Message("\n".join(lines), rows, _picture(lang, board, places, reader))


def _heading(lang: Language, board: Leaderboard) -> str:
    words = _ORDER_WORDS[board.order]
    if board.month == ALL_TIME:
        title = lang.say(words.all_time_heading)
    else:
        title = lang.say(words.month_heading, month=month_name(lang, board.month))
    pages = f" ({board.page + 1}/{board.pages})" if board.pages > 1 else ""
    return f"**{title}**{pages}"


def _nobody(lang: Language, board: Leaderboard) -> str:
    if board.order == "skill":
        return lang.say("Nobody has enough rated play yet. It takes about two whole games.")
    return lang.say("Nobody has a rated result in this month.")


def _unanalysed(lang: Language, view: LeaderboardView) -> list[str]:
    """Say how many matches the order by Skill does not count yet, if there are any."""
    waiting = lang.plural(
        "{count} rated match is still to be analysed, so look again later.",
        "{count} rated matches are still to be analysed, so look again later.",
        view.unanalysed,
    )
    return [waiting] if view.unanalysed else []


def _podium_lines(lang: Language, view: LeaderboardView) -> list[str]:
    """Say who took a past month's podium, or when this month's will be decided."""
    month = view.board.month
    if month == view.this_month:
        ends = text.when(span(month)[1])
        # Translators: {when} reads like "in 12 days".
        return [lang.say("The three who gain most rating take the podium {when}.", when=ends)]
    # A long tie is cut short here, since the picture by rating shows everyone in it.
    podium = view.podiums.get(month, [])[:5]
    named = lang.series(f"{MEDALS[rank]}\u00a0{text.bold(each.name)}" for rank, each in podium)
    return [lang.say("The podium, by rating gained: {players}", players=named)] if podium else []


def _unlisted(lang: Language, view: LeaderboardView, reader: Player) -> list[str]:
    """Say why the reader has no place on this leaderboard, if they have none."""
    board, name = view.board, text.plain(reader.name)
    if view.reader_excluded:
        return [lang.say("A moderator is keeping {player} off the leaderboard.", player=name)]
    if board.own:
        return []
    if board.order == "skill":
        return [lang.say("{player} has too little analysed play to be listed here.", player=name)]
    if board.month:
        return [lang.say("{player} has no rated result in this month.", player=name)]
    return [lang.say("{player} will be listed after their first rated result.", player=name)]


def _legend(lang: Language, board: Leaderboard, places: list[Place]) -> list[str]:
    """Explain the figures and marks that the picture shows."""
    legend = [lang.say("Form is the latest results that counted: ● won, ○ lost.")]
    if board.order == "skill":
        if board.month:
            # Translators: "It" is a player's PR.
            period = lang.say("It is taken over the month’s rated play, past each opening.")
        else:
            # Translators: "It" is a player's PR.
            period = lang.say("It is taken over recent rated play, past each opening.")
        legend = [lang.say(PR_MEANING), period, *legend]
    elif any(place.standing.provisional for place in places):
        legend.append(
            lang.plural(
                "A rating is provisional until {count} result.",
                "A rating is provisional until {count} results.",
                ESTABLISHED_AFTER,
            )
        )
    if any(place.idle for place in places):
        legend.append(
            lang.plural(
                "Players with no result for {count} day are idle, and come last.",
                "Players with no result for {count} days are idle, and come last.",
                IDLE_AFTER // DAY,
            )
        )
    return legend


def _picture(lang: Language, board: Leaderboard, places: list[Place], reader: Player) -> Attachment:
    rows = [
        LeaderboardRow(
            place.rank,
            place.standing.name,
            _cells(lang, board.order, place),
            place.form,
            medal=_deserves_medal(board.order, place),
            own=place == board.own,
            idle=place.idle,
            apart=place not in board.places,
        )
        for place in places
    ]
    draw = partial(
        render_leaderboard,
        lang,
        rows,
        title=lang.say("Skill") if board.order == "skill" else lang.say("Leaderboard"),
        subtitle=month_name(lang, board.month) if board.month else lang.say("All time"),
        headings=_column_headings(lang, board),
        sorted_by={"wins": 1, "points": 2}.get(board.order, 0),
        theme=board_attachment.look(reader.preferences)["theme"],
    )
    described = "\n".join(_describe_row(lang, board.order, place) for place in places)
    return attach("leaderboard.png", draw, described[:_LONGEST_ALT_TEXT])


def _column_headings(lang: Language, board: Leaderboard) -> tuple[str, ...]:
    if board.order == "skill":
        return (
            # Translators: a narrow column's heading, short for performance rating.
            lang.say("PR"),
            # Translators: a column's heading, over the number of choices that were analysed.
            lang.say("Decisions"),
        )
    return (
        # Translators: a narrow column's heading, over the rating gained in a month.
        lang.say("Gain") if board.month else lang.say("Rating"),
        # Translators: a narrow column's heading, short for wins and losses.
        lang.say("W–L"),
        lang.say("Points"),
    )


def _cells(lang: Language, order: Order, place: Place) -> list[Cell]:
    each = place.standing
    if order == "skill":
        return [Cell(f"{each.pr:.1f}", skill_grade(lang, each)), Cell(str(each.decisions))]
    # Translators: small print under a rating that rests on few results.
    rating = Cell(rating_figure(each), lang.say("provisional") if each.provisional else "")
    return [rating, Cell(f"{each.wins}–{each.losses}"), Cell(str(each.points))]


def _describe_row(lang: Language, order: Order, place: Place) -> str:
    """List the figures in one row of the picture, for its alt text."""
    each = place.standing
    if order == "skill":
        figures = [
            skill_pr(lang, each),
            skill_grade(lang, each),
            lang.plural("{count} decision", "{count} decisions", each.decisions),
        ]
    else:
        rating = rating_figure(each)
        figures = [
            lang.say("{rating} provisional", rating=rating) if each.provisional else rating,
            # Translators: {count} is a number of matches.
            lang.plural("{count} won", "{count} won", each.wins),
            # Translators: {count} is a number of matches.
            lang.plural("{count} lost", "{count} lost", each.losses),
            points_scored(lang, each),
        ]
    if place.idle:
        # Translators: said of a player who has had no result for a long time.
        figures.append(lang.say("idle"))
    return f"{place.rank}. {text.one_line(each.name, 32)}: {lang.series(figures)}"


def _deserves_medal(order: Order, place: Place) -> bool:
    """Whether a high rank may get a medal. An idle player gets none, nor does a figure of 0."""
    each = place.standing
    figure = {"rating": each.rating, "wins": each.wins, "points": each.points}.get(order, 1)
    return figure >= 0.5 and not place.idle


def _controls(
    lang: Language, view: LeaderboardView, reader_id: int, orders: Sequence[Order]
) -> list[Row]:
    board, to = view.board, partial(LeaderboardPage, reader_id)
    sorts = [
        button(
            lang.say(_ORDER_WORDS[order].button),
            to("order", order, 0, board.month),
            BLUE if order == board.order else GREY,
        )
        for order in orders
    ]
    periods = [
        button(label, to("period", board.order, 0, month), BLUE if board.month == now else GREY)
        for label, month, now in (
            (lang.say("All time"), ALL_TIME, ALL_TIME),
            (lang.say("This month"), THIS_MONTH, view.this_month),
        )
    ]
    months = [
        SelectOption(label=month_name(lang, month), value=str(month), description=_winners(podium))
        for month, podium in view.podiums.items()
    ]
    to_past = to("past", board.order, 0, ALL_TIME)  # the option that is picked fills in the month
    past = [menu(lang.say("Past months"), to_past, months)] if months else []
    more = board.page + 1 < board.pages
    turn = pager(lang, lambda page: to("page", board.order, page, board.month), board.page, more)
    return [sorts, periods, past, turn]


def _winners(podium: Podium) -> str | None:
    named = (f"{MEDALS[rank]} {text.one_line(each.name, 24)}" for rank, each in podium[:3])
    return " ".join(named)[:_LONGEST_DESCRIPTION] or None
