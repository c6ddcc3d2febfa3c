"""Small pieces of wording, and the one place where a user's text is made safe."""

import re
from unicodedata import bidirectional

from bot.language import Language
from bot.model import LiveMatch, Player, Venue
from bot.rules import Dice, Seat

_COLOURS = ("⚪", "⚫")  # by seat

_MARKDOWN = re.compile(r"[\\*_~`|>#\[\]-]")
# Mentions, timestamps, emoji and links have no escape, but a zero-width space undoes them.
_ACTIVE = re.compile(r"[@<:]|\.(?=\w)")
# Control characters, and those that would reverse the rest of the line.
_CONTROL = re.compile(r"[\x00-\x1f\x7f\u2028-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = {"R", "AL", "AN"}  # Unicode's classes of direction


def one_line(text: str, longest: int = 40) -> str:
    """Cut a user's text to one short line, for a place with no markdown, such as a menu."""
    line = " ".join(_CONTROL.sub(" ", text).split()) or "?"
    line = line if len(line) <= longest else f"{line[: longest - 1]}…"
    if _RIGHT_TO_LEFT.isdisjoint(map(bidirectional, line)):
        return line
    return f"\u2068{line}\u2069"  # isolated, or it would reorder the numbers beside it


def plain(text: str, longest: int = 40) -> str:
    """Escape a user's text so that it shows as typed, with no ping, link or markdown."""
    return _ACTIVE.sub("\\g<0>\u200b", _MARKDOWN.sub(r"\\\g<0>", one_line(text, longest)))


def name(lang: Language, player: Player) -> str:
    """Return a player's name as it was given, or the words for someone who has been erased."""
    return player.name if player.user_id else lang.say("Former player")


def names(lang: Language, live: LiveMatch) -> tuple[str, str]:
    """Return the names in a match, by seat."""
    first, second = (name(lang, player) for player in live.players)
    return first, second if live.computer is None else lang.say("Computer")


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def seated(names: tuple[str, str], seat: Seat) -> str:
    """Write a name after its checkers' colour, with no line break between them."""
    return f"{_COLOURS[seat]}\u00a0{bold(names[seat])}"


def mention(lang: Language, player: Player) -> str:
    return f"<@{player.user_id}>" if player.user_id else bold(name(lang, player))


def roll(dice: Dice) -> str:
    return f"{max(dice)}-{min(dice)}"


def when(unix_time: float) -> str:
    """Write a timestamp that Discord shows as "in 3 hours", and keeps current."""
    return f"<t:{int(unix_time)}:R>"


def small(text: str) -> str:
    return f"-# {text}"


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>"


def link(venue: Venue, message_id: int | None = None) -> str:
    server = venue.guild_id or venue.link_guild_id or "@me"
    message = f"/{message_id}" if message_id else ""
    return f"https://discord.com/channels/{server}/{venue.channel_id}{message}"


def score(lang: Language, live: LiveMatch, seat: Seat) -> str:
    """Give a match's score from this seat's side, as a label: "2-1 in a match to 5"."""
    now = live.match.situation
    points = f"{now.score[seat]}-{now.score[1 - seat]}"
    if now.length:
        return lang.say("{score} in a match to {length}", score=points, length=now.length)
    if any(now.score):
        return lang.say("{score} in one game", score=points)
    # Translators: shown in place of a score, for a single game that has no result.
    return lang.say("one game")
