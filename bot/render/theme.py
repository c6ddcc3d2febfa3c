"""Themes: the colours of a board, read from `assets/themes`."""

from collections.abc import Mapping
from importlib.resources import files
from types import MappingProxyType

from msgspec import Struct, toml
from PIL import ImageColor

from bot.language import Language, translatable

Colour = str  # "#rrggbb"

BLACK = "#000000"
WHITE = "#ffffff"
DEFAULT_THEME = "walnut"

_TITLES = {
    # Translators: a theme, in which the board is made of walnut wood.
    "walnut": translatable("Walnut"),
    # Translators: a theme, in which the board is easiest to make out.
    "contrast": translatable("High contrast"),
    # Translators: a theme, in which the board is dark blue.
    "midnight": translatable("Midnight"),
}


class Checker(Struct, frozen=True, forbid_unknown_fields=True):
    face: Colour
    rim: Colour


class Theme(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    grain: float  # how strongly the frame shows wood grain, from 0 to 1
    page: Colour  # behind names and charts
    text: Colour
    accent: Colour  # whose turn it is, and the play
    alert: Colour  # hits
    frame: Colour
    numbers: Colour
    felt: Colour
    points: tuple[Colour, Colour]
    checkers: tuple[Checker, Checker]  # by seat: light, then dark


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """Find the colour that lies `share` of the way from `start` to `end`."""
    channels = zip(ImageColor.getrgb(start), ImageColor.getrgb(end), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


def _read_themes() -> dict[str, Theme]:
    found = {
        file.name.removesuffix(".toml"): toml.decode(file.read_bytes(), type=Theme)
        for file in files("assets").joinpath("themes").iterdir()
        if file.name.endswith(".toml")
    }
    return {key: found[key] for key in (DEFAULT_THEME, *sorted(found))}


THEMES: Mapping[str, Theme] = MappingProxyType(_read_themes())


def theme_named(key: str) -> Theme:
    if key not in THEMES:
        raise ValueError(f"There is no theme {key!r}. The themes are {', '.join(THEMES)}.")
    return THEMES[key]


def theme_title(lang: Language, key: str) -> str:
    """Name a theme for a player who is choosing one."""
    return lang.say(_TITLES[key])
