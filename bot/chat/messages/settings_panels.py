"""The settings panels: a player's own, and a server's."""

from discord import ChannelType, Object, SelectOption, ui

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import BLUE, GREEN, GREY, MOST_OPTIONS, RED, Control, button, menu
from bot.chat.message import Message
from bot.chat.messages import board_attachment
from bot.language import Language, translatable
from bot.model import Preferences, ServerSettings
from bot.render import THEMES
from bot.render.theme import theme_title
from bot.rules import Situation

# Each switch's label when it is on and when it is off, by the name of its setting.
_PLAYER_SWITCHES = {
    "pings": (translatable("Turn pings: on"), translatable("Turn pings: off")),
    "auto_roll": (translatable("Automatic rolls: on"), translatable("Automatic rolls: off")),
    "auto_play": (translatable("Forced plays: on"), translatable("Forced plays: off")),
    "confirm_menu": (
        translatable("Confirm menu picks: on"),
        translatable("Confirm menu picks: off"),
    ),
    "tutor": (translatable("Tutor: on"), translatable("Tutor: off")),
}
_SERVER_SWITCHES = {
    "threads": (
        translatable("A thread for each match: on"),
        translatable("A thread for each match: off"),
    ),
    "keep_boards": (translatable("Keep every board: on"), translatable("Keep every board: off")),
}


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
    """Show a player's settings. A `manager` also gets a button that opens the server's."""
    lines = [
        "## " + lang.say("Your settings"),
        lang.say("**Turn pings** notify you when you must act."),
        lang.say("**Automatic rolls** roll for you whenever you could not double anyway."),
        lang.say("**Forced plays** are made for you when there is only one."),
        lang.say("**Confirm menu picks** previews a play from the menu before it is made."),
        lang.say("**Tutor** stops you before a blunder, in games against the computer."),
    ]
    current = board_attachment.look(chosen)["theme"]
    themes = (
        SelectOption(label=theme_title(lang, key), value=key, default=key == current)
        for key in THEMES
    )
    switches = _switches(lang, _PLAYER_SWITCHES, SetPreference, chosen)
    side = lang.say("Home board: left") if chosen.home_left else lang.say("Home board: right")
    home = button(side, SetPreference("home_left", not chosen.home_left))
    server = [button(lang.say("Server settings"), OpenServerSettings(), BLUE)] if manager else []
    theme = menu(lang.say("Board theme"), SetTheme(), themes)
    rows = [[theme], switches[:2], switches[2:], [home, *server]]
    return Message("\n".join(lines), rows, board_attachment.picture(lang, Situation(), chosen))


def server_panel(lang: Language, chosen: ServerSettings) -> Message:
    if chosen.channels:
        allowed = lang.series(map(text.channel, chosen.channels))
        where = lang.say("New games are allowed in {channels}, threads included.", channels=allowed)
    else:
        where = lang.say("New games are allowed in every channel, threads included.")
    lines = [
        "## " + lang.say("Server settings"),
        where,
        lang.say(
            "With **a thread for each match**, one channel hosts many matches without flooding."
        ),
        lang.say(
            "Unless you **keep every board**, a turn loses its picture once both players are"
            " past it."
        ),
    ]
    channels: Control = ui.ChannelSelect(
        custom_id=SetChannels().custom_id,
        placeholder=lang.say("Channels that allow games (none: all)"),
        channel_types=[ChannelType.text, ChannelType.news, ChannelType.forum, ChannelType.voice],
        min_values=0,
        max_values=MOST_OPTIONS,
        default_values=[Object(channel_id) for channel_id in chosen.channels],
    )
    switches = _switches(lang, _SERVER_SWITCHES, SetServerSwitch, chosen)
    puzzle = button(lang.say("Daily puzzle"), OpenPuzzleSettings(), BLUE, "🧩")
    return Message("\n".join(lines), [[control] for control in (channels, *switches, puzzle)])


def puzzle_panel(lang: Language, channel_id: int | None, can_post: bool) -> Message:
    """Show where the daily puzzle is posted, with a menu to change that."""
    if not channel_id:
        words = lang.say(
            "I post the puzzle only when asked with `/puzzle`. Pick a channel to get it daily."
        )
    elif can_post:
        words = lang.say(
            "I post the puzzle in {channel} each day. A new day starts at 00:00 UTC.",
            channel=text.channel(channel_id),
        )
    else:
        problem = lang.say(
            "The puzzle is meant for {channel}, but I cannot post it there.",
            channel=text.channel(channel_id),
        )
        words = f"{problem} {_permissions_needed(lang)}"
    channel: Control = ui.ChannelSelect(
        custom_id=SetPuzzleChannel().custom_id,
        placeholder=lang.say("Channel for the daily puzzle"),
        channel_types=[ChannelType.text, ChannelType.news],
        min_values=0,
        default_values=[Object(channel_id)] if channel_id else [],
    )
    # Translators: a button. "It" is the daily puzzle.
    stop = [button(lang.say("Stop posting it"), StopPuzzlePosts(), RED)] if channel_id else []
    title = lang.say("Daily puzzle")
    return Message(f"## {title}\n{words}", [[channel], stop])


def cannot_post_in(lang: Language, channel_id: int) -> str:
    """Say why a channel cannot be chosen for the daily puzzle."""
    problem = lang.say("I cannot post in {channel}.", channel=text.channel(channel_id))
    return f"{problem} {_permissions_needed(lang)}"


def _permissions_needed(lang: Language) -> str:
    # Translators: use Discord's own names for these permissions.
    return lang.say(
        "I need **View Channel**, **Send Messages** and **Attach Files** in that channel."
    )


def _switches(
    lang: Language,
    labels: dict[str, tuple[str, str]],
    kind: type[SetPreference | SetServerSwitch],
    chosen: Preferences | ServerSettings,
) -> list[Control]:
    """Make a button for each setting. It holds the value to set, so two taps act as one."""
    return [
        button(lang.say(on), kind(name, False), GREEN)
        if getattr(chosen, name)
        else button(lang.say(off), kind(name, True), GREY)
        for name, (on, off) in labels.items()
    ]
