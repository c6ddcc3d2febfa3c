"""The settings panels: a player's own, and a server's."""

from discord import ChannelType, Object, SelectOption, ui

from bot.render import THEMES
from bot.rules import Situation
from bot.store.records import Preferences, ServerSettings
from bot.ui import board
from bot.ui.controls import BLUE, GREEN, GREY, MOST_OPTIONS, Control, address, button, menu
from bot.ui.message import Message

SWITCHES = {
    "pings": "Turn pings",
    "auto_roll": "Automatic rolls",
    "auto_play": "Forced plays",
    "confirm_menu": "Confirm menu picks",
}
_PLAYER_HELP = """\
## Your settings
**Turn pings** notify you when you must act.
**Automatic rolls** roll for you whenever you could not double anyway.
**Forced plays** are made for you when there is only one.
**Confirm menu picks** previews a play from the menu before it is made."""


def player_panel(chosen: Preferences, manager: bool) -> Message:
    current = board.look(chosen)["theme"]
    themes = (
        SelectOption(label=theme.title, value=key, default=key == current)
        for key, theme in THEMES.items()
    )
    switches = [
        _switch(label, "prefer", name, getattr(chosen, name)) for name, label in SWITCHES.items()
    ]
    side = "left" if chosen.home_left else "right"
    home = button(f"Home board: {side}", address("prefer", "home_left", int(not chosen.home_left)))
    server = [button("Server settings", "server", BLUE)] if manager else []
    rows = [[menu("Board theme", "theme", themes)], switches[:2], switches[2:], [home, *server]]
    return Message(_PLAYER_HELP, rows, board.picture(Situation(), chosen))


def server_panel(chosen: ServerSettings) -> Message:
    where = ", ".join(f"<#{channel_id}>" for channel_id in chosen.channels) or "every channel"
    channels: Control = ui.ChannelSelect(
        custom_id="channels",
        placeholder="Channels that allow games (none: all)",
        channel_types=[ChannelType.text, ChannelType.news, ChannelType.forum, ChannelType.voice],
        min_values=0,
        max_values=MOST_OPTIONS,
        default_values=[Object(channel_id) for channel_id in chosen.channels],
    )
    return Message(
        f"## Server settings\nNew games are allowed in {where}, threads included.\n"
        "With **a thread for each match**, one channel hosts many matches without flooding.",
        [[channels], [_switch("A thread for each match", "threads", "threads", chosen.threads)]],
    )


def _switch(label: str, verb: str, name: str, on: bool) -> Control:
    # It carries the value to set, so a double tap does not undo itself.
    to = address(verb, name, int(not on))
    return button(f"{label}: {'on' if on else 'off'}", to, GREEN if on else GREY)
