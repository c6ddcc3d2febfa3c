"""Lists of matches under way."""

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import BLUE, button, pager
from bot.chat.message import Message
from bot.language import Language
from bot.matches.time_control import time_left
from bot.model import DIRECT, LiveMatch, MatchUpdate, Moment

PAGE_SIZE = 6  # links are long, and a message holds 2,000 characters


class GamesPage(Address, frozen=True, tag="GamesPage"):
    everyone: bool
    page: int


def title(lang: Language, live: LiveMatch, user_id: int) -> str:
    """Plain text, for menus: "vs Bob, 2-1 in a match to 5"."""
    seat = live.side_of(user_id)
    return f"vs {text.one_line(text.names(lang, live)[1 - seat])}, {text.score(lang, live, seat)}"


def own_games_message(
    lang: Language, matches: list[MatchUpdate], user_id: int, page: int, now: Moment, guild_id: int
) -> Message:
    def waiting(live: LiveMatch) -> bool:
        return live.seat_of(user_id) not in (live.match.awaited, live.match.situation.to_act)

    everyone = [button("All in this server", GamesPage(True, 0))] if guild_id != DIRECT else []
    if not matches:
        return Message("You have no match under way here. Start one with `/challenge`.", [everyone])
    matches = sorted(matches, key=lambda each: (waiting(each.live), time_left(each.live, now)))
    page = min(page, (len(matches) - 1) // PAGE_SIZE)
    lines = ["## Your matches" if guild_id else "## Your matches, everywhere"]
    for live, outbox, *_ in matches[page * PAGE_SIZE :][:PAGE_SIZE]:
        seat, left = live.side_of(user_id), time_left(live, now)
        turn = "⏳ Their turn" if waiting(live) else "🎲 **Your turn**"
        where = text.link(live.venue, outbox.message_id)
        if live.set_aside or outbox.channel_lost:
            why = "It is set aside" if live.set_aside else "I cannot post in its channel"
            where = f"{why}: use `/resume` where you want to go on."
        elif live.computer is None and left > 0:
            where = f"Time runs out {text.when(now.unix + left)} {where}"
        elif live.computer is None:
            late = seat == live.match.situation.to_act
            where = (
                f"⏰ {'You are out of time: move now' if late else '**You can claim it**'} {where}"
            )
        against = text.bold(text.names(lang, live)[1 - seat])
        lines.append(f"{turn} vs {against}, {text.score(lang, live, seat)}\n{where}")
    more = len(matches) > (page + 1) * PAGE_SIZE
    return Message(
        "\n".join(lines), [pager(lang, lambda to: GamesPage(False, to), page, more), everyone]
    )


def server_games_message(lang: Language, matches: list[LiveMatch], page: int) -> Message:
    """`matches` is the page, and one more if there is one."""
    lines = (
        ["## Under way in this server"] if matches else ["No match that you can see is under way."]
    )
    for live in matches[:PAGE_SIZE]:
        first, second = map(text.bold, text.names(lang, live))
        lines.append(
            f"{first} vs {second}, {text.score(lang, live, 0)}\n<#{live.venue.channel_id}>"
        )
    turn = pager(lang, lambda to: GamesPage(True, to), page, len(matches) > PAGE_SIZE)
    return Message("\n".join(lines), [turn, [button("Only mine", GamesPage(False, 0), BLUE)]])
