"""A page of a server's leaderboard."""

from typing import get_args

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import BLUE, GREY, button, pager
from bot.chat.message import Message
from bot.store.standing_rows import Leaderboard, Order, Standing

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class LeaderboardPage(Address, frozen=True):
    reader_id: int
    order: Order
    page: int | None = None  # None from an order's own button


def leaderboard_message(board: Leaderboard, reader_id: int) -> Message:
    if not board.rows:
        return Message("Nobody has finished a rated game here yet. Be the first: `/challenge`.")
    pages = f" ({board.page + 1}/{board.pages})" if board.pages > 1 else ""
    lines = [f"## Leaderboard by {board.order}{pages}"]
    lines += [_line(rank, standing, reader_id) for rank, standing in board.rows]
    if not board.own:
        lines.append(text.small("You will be listed after your first rated result."))
    elif board.own not in board.rows:
        lines += ["…", _line(*board.own, reader_id)]
    orders = [
        button(
            order.capitalize(),
            LeaderboardPage(reader_id, order),
            BLUE if order == board.order else GREY,
        )
        for order in get_args(Order)
    ]
    turn = pager(
        lambda to: LeaderboardPage(reader_id, board.order, to),
        board.page,
        board.page + 1 < board.pages,
    )
    return Message("\n".join(lines), [orders, turn])


def _line(rank: int, standing: Standing, reader_id: int) -> str:
    you = " (you)" if standing.user_id == reader_id else ""
    record = f"{standing.wins}W {standing.losses}L · {text.count(standing.points, 'pt')}"
    place = _MEDALS.get(rank, f"`{rank}`")
    return f"{place} {text.bold(standing.name)}{you} · **{standing.rating:.0f}** · {record}"
