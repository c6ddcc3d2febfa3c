"""Text as antialiased masks, in fonts that are installed with the bot."""

from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

_INTER = str(files("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf")
_CJK = str(files("noto_cjk_sans_jp_bold") / "NotoSansCJKjp-Bold.otf")
_UNASSIGNED = "\U0010ffff"
_OVERHANG = 6  # room for ink beyond a glyph's own width
_FEW_LEVELS = [round(level / 85) * 85 for level in range(256)]  # as smooth, and compresses better


class _Glyph(NamedTuple):
    mask: Image.Image
    advance: int


@lru_cache(maxsize=32)
def _font(path: str, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the one that every machine has.
    font = ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
    if path == _INTER:
        font.set_variation_by_axes([14, 680])  # the optical size for small print, nearly bold
    return font


def _sample(path: str, character: str) -> bytes:
    return bytes(_font(path, 12).getmask(character))


@cache
def _missing(path: str) -> bytes:
    return _sample(path, _UNASSIGNED)


@lru_cache(maxsize=4096)
def font_for(character: str) -> str | None:
    """The first font that has this character."""
    fonts = (path for path in (_INTER, _CJK) if _sample(path, character) != _missing(path))
    return next(fonts, None)


def _height(size: int) -> int:
    return 2 * round(size * 0.66)


@lru_cache(maxsize=1024)
def _glyph(character: str, size: int) -> _Glyph:
    """Kept one by one, so that a name never seen before costs next to nothing."""
    font = _font(font_for(character) or _INTER, size)
    advance = round(font.getlength(character))
    mask = Image.new("L", (advance + 2 * _OVERHANG, _height(size)))
    baseline = mask.height // 2 + round(size * 0.36)
    ImageDraw.Draw(mask).text((_OVERHANG, baseline), character, 255, font, anchor="ls")
    return _Glyph(mask.point(_FEW_LEVELS), advance)


def _offsets(text: str, size: int) -> list[int]:
    """Where each character starts, and then where the line ends."""
    return list(accumulate((_glyph(character, size).advance for character in text), initial=0))


@lru_cache(maxsize=256)
def lettering(text: str, size: int) -> Image.Image:
    """One line as a mask, with its capitals centred from top to bottom."""
    *offsets, length = _offsets(text, size)
    mask = Image.new("L", (length + 1, _height(size)))
    core = mask.im  # as in Canvas, without the cost of Pillow's wrapper
    for character, x in zip(text, offsets, strict=True):
        glyph, advance = _glyph(character, size)
        core.paste(255, (x - _OVERHANG, 0, x + advance + _OVERHANG, mask.height), glyph.im)
    return mask


def fitted(text: str, width: int, *sizes: int) -> Image.Image:
    """The line in the first of these sizes that fits the width, or else cut short in the last."""
    for size in sizes:
        offsets = _offsets(text, size)
        if offsets[-1] < width:
            return lettering(text, size)
    room = width - _glyph("…", size).advance
    keep = sum(offset < room for offset in offsets[1:])
    return lettering(text[:keep].rstrip() + "…", size)
