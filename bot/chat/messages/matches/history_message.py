"""The list of a player's finished matches."""

from discord import SelectOption

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import menu, pager
from bot.chat.message import Message
from bot.chat.messages.matches.games_message import title
from bot.chat.messages.matches.rating_lines import signed
from bot.language import Language
from bot.model import LiveMatch, Player
from bot.store.history_rows import PAGE_SIZE


class HistoryPage(Address, frozen=True, tag="HistoryPage"):
    user_id: int
    page: int


class OpenRecord(Address, frozen=True, tag="OpenRecord"):
    user_id: int  # whose side the score is told from
    match_id: int = 0


def history_message(
    lang: Language,
    finished: list[tuple[LiveMatch, float]],
    at: HistoryPage,
    name: str | None = None,
) -> Message:
    """Without a `name`, the player has the one that they had in the newest of these matches."""
    if not finished:
        whose = f" of {text.bold(name)}" if name else ""
        return Message(f"There is no finished match{whose} to show here.")
    user_id, (newest, _) = at.user_id, finished[0]
    name = name or newest.names[newest.side_of(user_id)]
    lines, options = [f"### {text.plain(name)}’s finished matches"], []
    for number, (live, ended_at) in enumerate(finished[:PAGE_SIZE], at.page * PAGE_SIZE + 1):
        seat = live.side_of(user_id)
        result = {None: "No result", seat: "Won", 1 - seat: "Lost"}[live.match.winner]
        details = [
            text.score(lang, live, seat),
            _effect(live.players[seat]),
            f"<t:{int(ended_at)}:d>",
        ]
        lines += [
            f"`{number}` {result} vs {text.bold(text.names(lang, live)[1 - seat])}",
            text.small(" · ".join(details)),
        ]
        options.append(
            SelectOption(
                label=f"{number}. {result} {title(lang, live, user_id)}", value=str(live.id)
            )
        )
    choose = menu("Open a match: report, replay, download", OpenRecord(user_id), options)
    turn = pager(lang, lambda to: HistoryPage(user_id, to), at.page, len(finished) > PAGE_SIZE)
    return Message("\n".join(lines), [[choose], turn])


def _effect(player: Player) -> str:
    if player.change is None:
        return "unrated"
    if player.voided:
        return "voided"
    return f"rating {signed(player.change)}" + " (given up early)" * bool(player.shortfall)
