"""Text as antialiased masks, in fonts that are installed with the bot."""

from bisect import bisect_left
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from math import ceil

from PIL import Image, ImageDraw, ImageFont

_INTER = str(files("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf")
_CJK = str(files("noto_cjk_sans_jp_bold") / "NotoSansCJKjp-Bold.otf")
_UNASSIGNED = "\U0010ffff"


@lru_cache(maxsize=48)
def _font(path: str, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the one that every machine has.
    font = ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
    if path == _INTER:
        font.set_variation_by_axes([14, 680])  # the optical size for small print, nearly bold
    return font


def _glyph(path: str, character: str) -> bytes:
    return bytes(_font(path, 12).getmask(character))


@cache
def _missing_glyph(path: str) -> bytes:
    return _glyph(path, _UNASSIGNED)


@lru_cache(maxsize=4096)
def font_for(character: str) -> str | None:
    """The first font that has this character."""
    fonts = (path for path in (_INTER, _CJK) if _glyph(path, character) != _missing_glyph(path))
    return _INTER if character.isascii() else next(fonts, None)


def _runs(text: str, size: int) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    return [("".join(run), _font(path, size)) for path, run in groupby(text, font_for) if path]


def _length(text: str, size: int) -> int:
    return ceil(sum(font.getlength(run) for run, font in _runs(text, size)))


@lru_cache(maxsize=256)
def lettering(text: str, size: int) -> Image.Image:
    """One line as a mask, with its capitals centred from top to bottom."""
    mask = Image.new("L", (_length(text, size) + 1, 2 * round(size * 0.66)))
    draw, x = ImageDraw.Draw(mask), 0.0
    for run, font in _runs(text, size):
        draw.text((round(x), mask.height // 2 + round(size * 0.36)), run, 255, font, anchor="ls")
        x += font.getlength(run)
    return mask


@lru_cache(maxsize=256)
def fitted(text: str, size: int, width: int, smallest: int | None = None) -> Image.Image:
    """The line within `width`: set smaller as far as `smallest`, and then cut short."""
    if (length := _length(text, size)) >= width:
        size = max(smallest or size, size * (width - 4) // length // 2 * 2)
    if _length(text, size) < width:
        return lettering(text, size)
    keep = bisect_left(range(len(text)), width, key=lambda n: _length(text[:n] + "…", size))
    return lettering(text[: max(keep - 1, 0)].rstrip() + "…", size)
