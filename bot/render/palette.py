"""A theme's 256 colours. A picture drawn in these is far quicker to encode than one in RGB."""

from functools import cache
from typing import NamedTuple

from PIL import Image

from bot.render.theme import BLACK, WHITE, Colour, Theme, mix

CLEAR = 0  # the index that is no colour, and leaves what is under it
_STEPS = 20
PAGE = CLEAR + _STEPS  # lower indices fade to the text colour, and higher ones to the accent


class Ink(NamedTuple):
    """The indices of a colour of text and of what it is written on.

    Every index between them is a blend of the two, so soft edges need no search for a colour.
    """

    background: int
    colour: int


TEXT = Ink(PAGE, PAGE - _STEPS + 1)
MUTED = Ink(PAGE, PAGE - _STEPS * 2 // 3)
ACCENT = Ink(PAGE, PAGE + _STEPS - 1)
ON_ACCENT = Ink(ACCENT.colour, PAGE)


def _blends(theme: Theme) -> list[tuple[Colour, Colour, int]]:
    """List the colours that meet at an edge or in a gradient, and the steps between them.

    Each step more makes pictures larger and slower to encode.
    """
    light, dark = theme.checkers
    surfaces = (theme.felt, *theme.points, theme.frame)
    return [
        *((surface, mix(surface, BLACK, 0.75), 7) for surface in surfaces),
        *((theme.felt, point, 4) for point in theme.points),
        (theme.frame, mix(theme.frame, BLACK, theme.grain), 4),
        (theme.frame, theme.numbers, 7),
        (theme.felt, light.face, 7),
        (theme.felt, dark.face, 6),
        (light.face, light.rim, 13),
        (light.face, WHITE, 3),
        (light.rim, BLACK, 6),
        (dark.face, dark.rim, 13),
        (dark.face, BLACK, 4),
        (theme.accent, BLACK, 6),
        (theme.alert, BLACK, 6),
    ]


def _ramp(start: Colour, end: Colour, steps: int) -> list[bytes]:
    mixed = (mix(start, end, step / (steps - 1)) for step in range(steps))
    # Pillow matches colours to six bits, so only multiples of four are found exactly.
    return [bytes(part & 0xFC for part in bytes.fromhex(colour[1:])) for colour in mixed]


@cache
def colours(theme: Theme) -> bytes:
    """Make a theme's palette: the red, green and blue of each index."""
    unused = b"\xfc\x00\xfc"  # CLEAR is far from all else, so never the nearest
    inks = _ramp(theme.text, theme.page, _STEPS) + _ramp(theme.page, theme.accent, _STEPS)[1:]
    others = (colour for blend in _blends(theme) for colour in _ramp(*blend))
    return b"".join([unused, *inks, *dict.fromkeys(others)])


def indexed(theme: Theme, picture: Image.Image) -> Image.Image:
    """Replace each pixel with the index of its nearest colour, in a mode L image."""
    palette = Image.new("P", (1, 1))  # not shared: Pillow keeps working state in it
    palette.putpalette(colours(theme))
    nearest = picture.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)
    return Image.frombytes("L", nearest.size, nearest.tobytes())
