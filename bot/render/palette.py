"""A theme's 256 colours. Pictures are put together on these, so encoding them is nearly free."""

from functools import cache, lru_cache

from PIL import Image, ImageOps

from bot.render.theme import BLACK, WHITE, Colour, Theme, mix

# Two indices are no colour: in an overlay they leave what is under them as it is, or darken it.
CLEAR = 0
SHADE = 1


def _ramps(theme: Theme) -> list[tuple[Colour, Colour, int]]:
    """The pairs of colours that meet at an edge or in a gradient, and the steps between them."""
    light, dark = theme.checkers
    surfaces = (theme.felt, *theme.points, theme.frame)
    return [
        *((surface, mix(surface, BLACK, 0.75), 12) for surface in surfaces),
        *((theme.felt, point, 7) for point in theme.points),
        (theme.frame, mix(theme.frame, theme.numbers, 0.2), 7),
        (theme.frame, theme.numbers, 10),
        (theme.tray, BLACK, 5),
        (theme.felt, light.face, 9),
        (theme.felt, dark.face, 7),
        (light.face, light.rim, 14),
        (light.face, WHITE, 4),
        (light.rim, BLACK, 12),
        (dark.face, dark.rim, 16),
        (dark.face, BLACK, 5),
        (dark.face, light.face, 12),
        (theme.page, theme.text, 16),
        (theme.page, theme.accent, 22),
        (theme.accent, BLACK, 10),
        (theme.alert, BLACK, 9),
    ]


@cache
def colours(theme: Theme) -> bytes:
    """Red, green and blue for each index."""
    mixed = (mix(a, b, n / (steps - 1)) for a, b, steps in _ramps(theme) for n in range(steps))
    # Pillow matches colours to six bits, so only multiples of four are found exactly.
    rounded = (bytes(part & 0xFC for part in bytes.fromhex(colour[1:])) for colour in mixed)
    unused = b"\xfc\x00\xfc" * 2  # CLEAR and SHADE: far from all else, so never the nearest
    return unused + b"".join(dict.fromkeys(rounded))


def indexed(theme: Theme, picture: Image.Image) -> Image.Image:
    """The index of each pixel's nearest colour, as a mode L image."""
    palette = Image.new("P", (1, 1))  # not shared: Pillow keeps working state in it
    palette.putpalette(colours(theme))
    nearest = picture.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)
    return Image.frombytes("L", nearest.size, nearest.tobytes())


@lru_cache(maxsize=64)
def ramp(theme: Theme, ground: Colour, ink: Colour) -> bytes:
    """For each level of a mask, the index of that much `ink` on `ground`."""
    levels = Image.frombytes("L", (256, 1), bytes(range(256)))
    return indexed(theme, ImageOps.colorize(levels, ground, ink)).tobytes()


@cache
def shades(theme: Theme) -> bytes:
    """For each index, the index of its colour in shadow."""
    every = Image.frombytes("RGB", (256, 1), colours(theme).ljust(768, b"\0"))
    return indexed(theme, every.point(lambda level: level * 0.58)).tobytes()
