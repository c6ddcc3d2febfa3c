"""Drawing text as antialiased masks, in fonts that are installed with the bot."""

from bisect import bisect_left
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate, repeat
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.render.direction import as_drawn, with_ellipsis


class Font(NamedTuple):
    package: str
    file: str
    axes: tuple[float, ...] = ()  # of a variable font, in the font's own order
    baseline: float = 0.36  # below the middle of the line, as a share of the size
    scale: float = 1


_LATIN = Font("fontpkg_inter", "files/Inter[opsz,wght].ttf", (14, 680))  # for small print, bold
_FONTS = (
    _LATIN,
    # Raised and smaller, so that the dots and marks above and below Arabic letters fit the line.
    Font("fontpkg_noto_sans_arabic", "files/NotoSansArabic[wdth,wght].ttf", (700, 100), 0.26, 0.9),
    Font("fontpkg_rubik", "files/Rubik[wght].ttf", (560,)),  # for Hebrew
    Font("noto_cjk_sans_jp_bold", "NotoSansCJKjp-Bold.otf"),
)
_UNASSIGNED = "\U0010ffff"
# Each font is opened at one size and its glyphs are scaled, since every size maps the file anew.
_OPENED_SIZE = 64
_OVERHANG = 8  # room for ink beyond a glyph's own width
_FEW_LEVELS = [round(level / 85) * 85 for level in range(256)]  # as smooth, and compresses better


@lru_cache(maxsize=256)
def lettering(text: str, size: int) -> Image.Image:
    """Draw one line as a mask, with its capitals centred from top to bottom.

    All text in every picture is drawn here, and comes already translated.
    """
    characters = as_drawn(text)
    offsets = list(accumulate(map(_advance, characters, repeat(size)), initial=0))
    mask = Image.new("L", (offsets[-1] + 1, _height(size)))
    draw = ImageDraw.Draw(mask)
    for character, left in zip(characters, offsets, strict=False):
        glyph, x, y = _glyph(character, size)
        draw.bitmap((left + x, y), glyph, 255)
    return mask


@lru_cache(maxsize=1024)
def width_of(text: str, size: int) -> int:
    """Measure the mask that `lettering` would draw."""
    return sum(map(_advance, as_drawn(text), repeat(size))) + 1


def fitted(text: str, width: int, *sizes: int) -> Image.Image:
    """Draw a line in the first of these sizes that fits the width, or cut short in the last."""
    for size in sizes:
        if width_of(text, size) <= width:
            return lettering(text, size)

    def too_wide(kept: int) -> bool:
        return width_of(with_ellipsis(text[:kept]), size) > width

    most_kept = bisect_left(range(1, len(text)), True, key=too_wide)
    return lettering(with_ellipsis(text[:most_kept]), size)


def side_by_side(*masks: Image.Image) -> Image.Image:
    """Join masks from left to right, each centred from top to bottom."""
    lefts = list(accumulate((mask.width for mask in masks), initial=0))
    line = Image.new("L", (lefts[-1], max(mask.height for mask in masks)))
    for mask, left in zip(masks, lefts, strict=False):
        line.paste(mask, (left, (line.height - mask.height) // 2))
    return line


@lru_cache(maxsize=4096)
def font_for(character: str) -> Font | None:
    """Find the first font that has this character."""
    return next((font for font in _FONTS if _pixels(font, character) != _missing(font)), None)


@cache
def _opened(font: Font) -> ImageFont.FreeTypeFont:
    path = str(files(font.package) / font.file)
    size = round(_OPENED_SIZE * font.scale)
    # The basic layout is the one that every machine has.
    opened = ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
    if font.axes:
        opened.set_variation_by_axes(list(font.axes))
    return opened


def _pixels(font: Font, character: str) -> bytes:
    return bytes(_opened(font).getmask(character))


@cache
def _missing(font: Font) -> bytes:
    """Return what the font draws for a character that it lacks."""
    return _pixels(font, _UNASSIGNED)


def _height(size: int) -> int:
    return 2 * round(size * 0.66)


@lru_cache(maxsize=4096)
def _advance(character: str, size: int) -> int:
    font = font_for(character) or _LATIN
    return round(_opened(font).getlength(character) * size / _OPENED_SIZE)


@lru_cache(maxsize=1024)
def _glyph(character: str, size: int) -> tuple[Image.Image, int, int]:
    """Draw one character's mask, with its offset. Each is kept, so a new name costs little."""
    font, scale = font_for(character) or _LATIN, _OPENED_SIZE / size
    width, height = _advance(character, size) + 2 * _OVERHANG, _height(size)
    large = Image.new("L", (round(width * scale), round(height * scale)))
    origin = (round(_OVERHANG * scale), round(large.height / 2 + _OPENED_SIZE * font.baseline))
    ImageDraw.Draw(large).text(origin, character, 255, _opened(font), anchor="ls")
    glyph = large.resize((width, height), Image.Resampling.BICUBIC).point(_FEW_LEVELS)
    inked = glyph.getbbox() or (0, 0, 1, 1)
    return glyph.crop(inked), inked[0] - _OVERHANG, inked[1]
