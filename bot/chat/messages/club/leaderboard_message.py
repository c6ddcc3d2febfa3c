"""A page of a server's leaderboard, and the controls that choose another."""

from collections.abc import Sequence
from functools import partial

from discord import SelectOption

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import BLUE, GREY, Row, button, menu, pager
from bot.chat.message import Attachment, Message, attach
from bot.chat.messages import board_attachment
from bot.chat.messages.club.standing_words import (
    MEDALS,
    month_name,
    rating_figure,
    skill_grade,
    told_in_full,
)
from bot.chat.messages.coach.grades import PR_MEANING
from bot.club.standings import LeaderboardView, Podium
from bot.language import Language
from bot.model import DAY, Player
from bot.model.standing import ALL_TIME, ESTABLISHED_AFTER, IDLE_AFTER, Month, Order, span
from bot.render.leaderboard_picture import Cell, LeaderboardRow, render_leaderboard
from bot.store.leaderboard_rows import Leaderboard, Place

THIS_MONTH: Month = -1  # in an address: whichever month it is at the click

_LONGEST_ALT_TEXT = 1024
_LONGEST_DESCRIPTION = 100


class LeaderboardPage(Address, frozen=True, tag="LeaderboardPage"):
    reader_id: int
    control: str  # tells apart those of a message that lead to the same page
    order: Order
    page: int
    month: Month


def leaderboard_message(
    lang: Language, view: LeaderboardView, reader: Player, orders: Sequence[Order]
) -> Message:
    board = view.board
    if not board.places and board.month == ALL_TIME and board.order != "skill":
        return Message("Nobody has a place here yet. Finish a rated `/challenge` to be the first.")
    rows = _controls(lang, view, reader.user_id or 0, orders)
    if not board.places:
        return Message(f"{_heading(lang, board)}\n{_nobody(board)}", rows)
    places = [*board.places, *([board.own] if board.own and board.own not in board.places else [])]
    lines = [_heading(lang, board), *_race(view), *_unlisted(view, reader)]
    lines.append(text.small(" ".join(_key(board, places))))
    return Message("\n".join(lines), rows, _picture(lang, board, places, reader))


def _period(lang: Language, month: Month) -> str:
    return month_name(lang, month) if month else "All time"


def _heading(lang: Language, board: Leaderboard) -> str:
    pages = f" ({board.page + 1}/{board.pages})" if board.pages > 1 else ""
    return f"**{_period(lang, board.month)}, by {board.order}**{pages}"


def _nobody(board: Leaderboard) -> str:
    if board.order == "skill":
        return "Nobody has enough analysed play yet. It takes a whole rated game or two."
    return "Nobody has a rated result in this month."


def _race(view: LeaderboardView) -> list[str]:
    month = view.board.month
    if month == view.this_month:
        return [f"The three who gain most rating take the podium {text.when(span(month)[1])}."]
    # A long tie is cut short here. The picture by rating has it all.
    podium = view.podiums.get(month, [])[:5]
    named = ", ".join(f"{MEDALS[rank]}\u00a0{text.bold(each.name)}" for rank, each in podium)
    return [f"The podium, by rating gained: {named}"] if named else []


def _unlisted(view: LeaderboardView, reader: Player) -> list[str]:
    board, name = view.board, text.plain(reader.name)
    if view.reader_excluded:
        return [f"A moderator is keeping {name} off the leaderboard."]
    if board.own:
        return []
    if board.order == "skill":
        return [f"{name} has too little analysed play to be listed here."]
    if board.month:
        return [f"{name} has no rated result in this month."]
    return [f"{name} will be listed after their first rated result."]


def _key(board: Leaderboard, places: list[Place]) -> list[str]:
    """What the picture's figures and marks mean."""
    key = ["Form is the latest results: ● won, ○ lost."]
    if board.order == "skill":
        play = "the month’s" if board.month else "recent"
        key.insert(0, f"{PR_MEANING} It is taken over {play} rated play.")
    elif any(place.standing.provisional for place in places):
        key.append(f"A rating is provisional until {ESTABLISHED_AFTER} results.")
    if any(place.idle for place in places):
        key.append(f"Players with no result for {IDLE_AFTER // DAY} days are idle, and come last.")
    return key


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
    rating = "Gain" if board.month else "Rating"
    draw = partial(
        render_leaderboard,
        lang,
        rows,
        title="Skill" if board.order == "skill" else "Leaderboard",
        subtitle=_period(lang, board.month),
        headings=("PR", "Decisions") if board.order == "skill" else (rating, "W–L", "Points"),
        sorted_by={"wins": 1, "points": 2}.get(board.order, 0),
        theme=board_attachment.look(reader.preferences)["theme"],
    )
    described = "\n".join(told_in_full(lang, board.order, place) for place in places)
    return attach("leaderboard.png", draw, described[:_LONGEST_ALT_TEXT])


def _cells(lang: Language, order: Order, place: Place) -> list[Cell]:
    each = place.standing
    if order == "skill":
        return [Cell(f"{each.pr:.1f}", skill_grade(lang, each)), Cell(str(each.decisions))]
    rating = Cell(rating_figure(lang, each), "provisional" * each.provisional)
    return [rating, Cell(f"{each.wins}–{each.losses}"), Cell(str(each.points))]


def _deserves_medal(order: Order, place: Place) -> bool:
    each = place.standing
    figure = {"rating": each.rating, "wins": each.wins, "points": each.points}.get(order, 1)
    return figure >= 0.5 and not place.idle


def _controls(
    lang: Language, view: LeaderboardView, reader_id: int, orders: Sequence[Order]
) -> list[Row]:
    board, to = view.board, partial(LeaderboardPage, reader_id)
    sorts = [
        button(
            order.capitalize(),
            to("order", order, 0, board.month),
            BLUE if order == board.order else GREY,
        )
        for order in orders
    ]
    periods = [
        button(label, to("period", board.order, 0, month), BLUE if board.month == now else GREY)
        for label, month, now in (
            ("All time", ALL_TIME, ALL_TIME),
            ("This month", THIS_MONTH, view.this_month),
        )
    ]
    months = [
        SelectOption(label=month_name(lang, month), value=str(month), description=_winners(podium))
        for month, podium in view.podiums.items()
    ]
    past = [menu("Past months", to("past", board.order, 0, ALL_TIME), months)] if months else []
    more = board.page + 1 < board.pages
    turn = pager(lang, lambda page: to("page", board.order, page, board.month), board.page, more)
    return [sorts, periods, past, turn]


def _winners(podium: Podium) -> str | None:
    named = (f"{MEDALS[rank]} {text.one_line(each.name, 24)}" for rank, each in podium[:3])
    return " ".join(named)[:_LONGEST_DESCRIPTION] or None
