"""What a player, and a server's manager, can choose."""

from msgspec import Struct


class Preferences(Struct, frozen=True, omit_defaults=True):
    theme: str | None = None
    home_left: bool = False
    pings: bool = True
    auto_roll: bool = True
    auto_play: bool = True
    confirm_menu: bool = False
    tutor: bool = False  # in games against the computer


class ServerSettings(Struct, frozen=True, omit_defaults=True):
    channels: tuple[int, ...] = ()  # where games are allowed; none means anywhere
    threads: bool = False  # whether every match opens its own thread
    keep_boards: bool = False  # whether old turns keep their pictures
