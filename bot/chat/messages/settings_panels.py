"""The settings panels: a player's own, and a server's."""

from discord import ChannelType, Object, SelectOption, ui

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import BLUE, GREEN, GREY, MOST_OPTIONS, RED, Control, button, menu
from bot.chat.message import Message
from bot.chat.messages import board_attachment
from bot.language import Language
from bot.model import Preferences, ServerSettings
from bot.render import THEMES
from bot.rules import Situation

SWITCHES = {
    "pings": "Turn pings",
    "auto_roll": "Automatic rolls",
    "auto_play": "Forced plays",
    "confirm_menu": "Confirm menu picks",
    "tutor": "Tutor",
}
CAN_POST = "I need **View Channel**, **Send Messages** and **Attach Files** in that channel."
_PLAYER_HELP = """\
## Your settings
**Turn pings** notify you when you must act.
**Automatic rolls** roll for you whenever you could not double anyway.
**Forced plays** are made for you when there is only one.
**Confirm menu picks** previews a play from the menu before it is made.
**Tutor** stops you before a blunder, in games against the computer."""


class SetPreference(Address, frozen=True, tag="SetPreference"):
    name: str
    on: bool


class SetTheme(Address, frozen=True, tag="SetTheme"):
    theme: str = ""


class OpenServerSettings(Address, frozen=True, tag="OpenServerSettings"):
    pass


class SetServerSwitch(Address, frozen=True, tag="SetServerSwitch"):
    name: str
    on: bool


class SetChannels(Address, frozen=True, tag="SetChannels"):
    channels: tuple[int, ...] = ()


class OpenPuzzleSettings(Address, frozen=True, tag="OpenPuzzleSettings"):
    pass


class SetPuzzleChannel(Address, frozen=True, tag="SetPuzzleChannel"):
    channels: tuple[int, ...] = ()  # one, or none


class StopPuzzlePosts(Address, frozen=True, tag="StopPuzzlePosts"):
    pass


def player_panel(lang: Language, chosen: Preferences, manager: bool) -> Message:
    current = board_attachment.look(chosen)["theme"]
    themes = (
        SelectOption(label=theme.title, value=key, default=key == current)
        for key, theme in THEMES.items()
    )
    switches = [
        _switch(label, SetPreference, name, getattr(chosen, name))
        for name, label in SWITCHES.items()
    ]
    side = "left" if chosen.home_left else "right"
    home = button(f"Home board: {side}", SetPreference("home_left", not chosen.home_left))
    server = [button("Server settings", OpenServerSettings(), BLUE)] if manager else []
    rows = [[menu("Board theme", SetTheme(), themes)], switches[:2], switches[2:], [home, *server]]
    return Message(_PLAYER_HELP, rows, board_attachment.picture(lang, Situation(), chosen))


def server_panel(lang: Language, chosen: ServerSettings) -> Message:
    where = text.channels(chosen.channels) or "every channel"
    channels: Control = ui.ChannelSelect(
        custom_id=SetChannels().custom_id,
        placeholder="Channels that allow games (none: all)",
        channel_types=[ChannelType.text, ChannelType.news, ChannelType.forum, ChannelType.voice],
        min_values=0,
        max_values=MOST_OPTIONS,
        default_values=[Object(channel_id) for channel_id in chosen.channels],
    )
    return Message(
        f"## Server settings\nNew games are allowed in {where}, threads included.\n"
        "With **a thread for each match**, one channel hosts many matches without flooding.\n"
        "Unless you **keep every board**, a turn loses its picture once both players are past it.",
        [
            [channels],
            [_switch("A thread for each match", SetServerSwitch, "threads", chosen.threads)],
            [_switch("Keep every board", SetServerSwitch, "keep_boards", chosen.keep_boards)],
            [button("Daily puzzle", OpenPuzzleSettings(), BLUE, "🧩")],
        ],
    )


def puzzle_panel(lang: Language, channel_id: int | None, can_post: bool) -> Message:
    if not channel_id:
        words = "I post the puzzle only when asked with `/puzzle`. Pick a channel to get it daily."
    elif can_post:
        words = f"I post the puzzle in <#{channel_id}> each day. A new day starts at 00:00 UTC."
    else:
        words = f"The puzzle is meant for <#{channel_id}>, but I cannot post it there. {CAN_POST}"
    channel: Control = ui.ChannelSelect(
        custom_id=SetPuzzleChannel().custom_id,
        placeholder="Channel for the daily puzzle",
        channel_types=[ChannelType.text, ChannelType.news],
        min_values=0,
        default_values=[Object(channel_id)] if channel_id else [],
    )
    stop = [button("Stop posting it", StopPuzzlePosts(), RED)] if channel_id else []
    return Message(f"## Daily puzzle\n{words}", [[channel], stop])


def _switch(
    label: str, kind: type[SetPreference | SetServerSwitch], name: str, on: bool
) -> Control:
    # It carries the value to set, so a double tap does not undo itself.
    to = kind(name, not on)
    return button(f"{label}: {'on' if on else 'off'}", to, GREEN if on else GREY)
