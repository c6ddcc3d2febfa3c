"""Lists of matches under way."""

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import BLUE, button, pager
from bot.chat.message import Message
from bot.language import Language
from bot.matches.clock import time_left
from bot.model import DIRECT, LiveMatch, MatchUpdate, Moment
from bot.rules import Seat

PAGE_SIZE = 6  # links are long, and a message holds 2,000 characters


class GamesPage(Address, frozen=True, tag="GamesPage"):
    everyone: bool
    page: int


def title(lang: Language, live: LiveMatch, user_id: int) -> str:
    """Name one of a user's matches in plain text, for a menu: "vs Bob · 2-1 in a match to 5"."""
    seat = live.side_of(user_id)
    against = lang.say("vs {name}", name=text.one_line(text.names(lang, live)[1 - seat]))
    return f"{against} · {text.score(lang, live, seat)}"


def pairing(lang: Language, live: LiveMatch, seat: Seat) -> str:
    """Name both players and give the score, with `seat` first."""
    names = text.names(lang, live)
    both = lang.say(
        "{first} vs {second}", first=text.bold(names[seat]), second=text.bold(names[1 - seat])
    )
    return f"{both} · {text.score(lang, live, seat)}"


def own_games_message(
    lang: Language, matches: list[MatchUpdate], user_id: int, page: int, now: Moment, guild_id: int
) -> Message:
    """List a page of a user's matches, starting with those in which they have to act soonest."""

    def waiting(live: LiveMatch) -> bool:
        return live.seat_of(user_id) not in (live.match.awaited, live.match.situation.to_act)

    in_server = guild_id != DIRECT
    everyone = [button(lang.say("All in this server"), GamesPage(True, 0))] if in_server else []
    if not matches:
        words = lang.say("You have no match under way here. Start one with `/challenge`.")
        return Message(words, [everyone])
    matches = sorted(matches, key=lambda each: (waiting(each.live), time_left(each.live, now)))
    page = min(page, (len(matches) - 1) // PAGE_SIZE)
    heading = lang.say("Your matches") if in_server else lang.say("Your matches, everywhere")
    lines = [f"## {heading}"]
    for each in matches[page * PAGE_SIZE :][:PAGE_SIZE]:
        live, seat = each.live, each.live.side_of(user_id)
        name = text.bold(text.names(lang, live)[1 - seat])
        if waiting(live):
            turn = "⏳ " + lang.say("Their turn vs {name}", name=name)
        else:
            turn = "🎲 " + lang.say("**Your turn** vs {name}", name=name)
        lines += [f"{turn} · {text.score(lang, live, seat)}", _time_and_link(lang, each, seat, now)]
    more = len(matches) > (page + 1) * PAGE_SIZE
    return Message(
        "\n".join(lines), [pager(lang, lambda to: GamesPage(False, to), page, more), everyone]
    )


def server_games_message(lang: Language, matches: list[LiveMatch], page: int) -> Message:
    """List a page of a server's matches. `matches` holds one extra if another page follows."""
    if matches:
        lines = ["## " + lang.say("Under way in this server")]
    else:
        lines = [lang.say("No match that you can see is under way.")]
    for live in matches[:PAGE_SIZE]:
        lines += [pairing(lang, live, 0), text.channel(live.venue.channel_id)]
    pages = pager(lang, lambda to: GamesPage(True, to), page, len(matches) > PAGE_SIZE)
    # Translators: a button that lists only one's own matches.
    mine = button(lang.say("Only mine"), GamesPage(False, 0), BLUE)
    return Message("\n".join(lines), [pages, [mine]])


def _time_and_link(lang: Language, current: MatchUpdate, seat: Seat, now: Moment) -> str:
    """Say how a match's clock stands and link to its board, or say how to bring the match back."""
    live, outbox = current.live, current.outbox
    if live.set_aside:
        return lang.say("It is set aside: use `/resume` where you want to go on.")
    if outbox.channel_lost:
        return lang.say("I cannot post in its channel: use `/resume` where you want to go on.")
    link = text.link(live.venue, outbox.message_id)
    if live.computer is not None:
        return link
    if (left := time_left(live, now)) > 0:
        clock = lang.say("Time runs out {when}", when=text.when(now.unix + left))
    elif seat == live.match.situation.to_act:
        clock = "⏰ " + lang.say("You are out of time: move now")
    else:
        # Translators: the opponent is out of time, so the reader can claim the match.
        clock = "⏰ " + lang.say("**You can claim it**")
    return f"{clock} {link}"
