"""The list of a player's finished matches."""

from discord import SelectOption

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import menu, pager
from bot.chat.message import Message
from bot.chat.messages.matches.rating_lines import signed
from bot.language import Language
from bot.model import LiveMatch
from bot.rules import Seat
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
    """List a page of a player's finished matches, with a menu that opens each.

    Without a `name`, the player has the one that they had in the newest of these matches.
    """
    if not finished and name:
        return Message(
            lang.say("There is no finished match of {name} to show here.", name=text.bold(name))
        )
    if not finished:
        return Message(lang.say("There is no finished match to show here."))
    user_id, (newest, _) = at.user_id, finished[0]
    name = name or text.names(lang, newest)[newest.side_of(user_id)]
    lines, options = ["### " + lang.say("{name}’s finished matches", name=text.plain(name))], []
    for number, (live, ended_at) in enumerate(finished[:PAGE_SIZE], at.page * PAGE_SIZE + 1):
        seat = live.side_of(user_id)
        opponent, score = text.names(lang, live)[1 - seat], text.score(lang, live, seat)
        lines += [
            f"`{number}` {_result(lang, live, seat, text.bold(opponent))}",
            text.small(f"{score} · {_effect(lang, live, seat)} · <t:{int(ended_at)}:d>"),
        ]
        label = f"{number}. {_result(lang, live, seat, text.one_line(opponent))} · {score}"
        options.append(SelectOption(label=label, value=str(live.id)))
    choose = menu(lang.say("Open a match: report, replay, download"), OpenRecord(user_id), options)
    pages = pager(lang, lambda to: HistoryPage(user_id, to), at.page, len(finished) > PAGE_SIZE)
    return Message("\n".join(lines), [[choose], pages])


def _result(lang: Language, live: LiveMatch, seat: Seat, opponent: str) -> str:
    if live.match.winner is None:
        return lang.say("No result vs {name}", name=opponent)
    if live.match.winner == seat:
        return lang.say("Won vs {name}", name=opponent)
    return lang.say("Lost vs {name}", name=opponent)


def _effect(lang: Language, live: LiveMatch, seat: Seat) -> str:
    """Say what a match did to this player's rating."""
    player = live.players[seat]
    if player.voided:
        # Translators: a moderator took this result off the leaderboard.
        return lang.say("voided")
    if player.change is None:
        return lang.say("no rating change") if live.terms.rated else lang.say("unrated")
    if player.shortfall:
        return lang.say("rating {change} (given up early)", change=signed(player.change))
    return lang.say("rating {change}", change=signed(player.change))
