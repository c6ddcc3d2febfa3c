"""The list of a player's finished matches."""

from discord import SelectOption

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import menu, pager
from bot.chat.message import Message
from bot.chat.messages.games_message import title
from bot.model import LiveMatch
from bot.store.history_rows import PAGE_SIZE


class HistoryPage(Address, frozen=True):
    user_id: int
    page: int


class OpenRecord(Address, frozen=True):
    match_id: int = 0


def history_message(finished: list[tuple[LiveMatch, float]], user_id: int, page: int) -> Message:
    if not finished:
        return Message("There is no finished match to show here.")
    lines, options = ["## Finished matches"], []
    for number, (live, ended_at) in enumerate(finished[:PAGE_SIZE], page * PAGE_SIZE + 1):
        seat = live.side_of(user_id)
        result = {None: "No result", seat: "Won", 1 - seat: "Lost"}[live.match.winner]
        change = live.players[seat].change
        rated = "" if change is None else f" ({change:+.1f})"
        against = f"vs {text.bold(live.names[1 - seat])}, {text.score(live, seat)}"
        lines.append(f"`{number}` {result}{rated} {against} <t:{int(ended_at)}:d>")
        options.append(
            SelectOption(label=f"{number}. {result} {title(live, user_id)}", value=str(live.id))
        )
    choose = menu("Open a match: report, replay, download", OpenRecord(), options)
    turn = pager(lambda to: HistoryPage(user_id, to), page, len(finished) > PAGE_SIZE)
    return Message("\n".join(lines), [[choose], turn])
