"""Text as antialiased masks, in fonts that are installed with the bot."""

from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate, pairwise, repeat

from PIL import Image, ImageDraw, ImageFont

_INTER = str(files("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf")
_CJK = str(files("noto_cjk_sans_jp_bold") / "NotoSansCJKjp-Bold.otf")
_UNASSIGNED = "\U0010ffff"
# Each font is opened at one size and its glyphs are scaled, since every size maps the file anew.
_MASTER = 64
_OVERHANG = 6  # room for ink beyond a glyph's own width
_FEW_LEVELS = [round(level / 85) * 85 for level in range(256)]  # as smooth, and compresses better


@cache
def _font(path: str) -> ImageFont.FreeTypeFont:
    # The basic layout is the one that every machine has.
    font = ImageFont.truetype(path, _MASTER, layout_engine=ImageFont.Layout.BASIC)
    if path == _INTER:
        font.set_variation_by_axes([14, 680])  # the optical size for small print, nearly bold
    return font


def _shape(path: str, character: str) -> bytes:
    return bytes(_font(path).getmask(character))


@cache
def _missing(path: str) -> bytes:
    return _shape(path, _UNASSIGNED)


@lru_cache(maxsize=4096)
def font_for(character: str) -> str | None:
    """The first font that has this character."""
    fonts = (path for path in (_INTER, _CJK) if _shape(path, character) != _missing(path))
    return next(fonts, None)


@lru_cache(maxsize=4096)
def _advance(character: str, size: int) -> int:
    return round(_font(font_for(character) or _INTER).getlength(character) * size / _MASTER)


def _height(size: int) -> int:
    return 2 * round(size * 0.66)


@lru_cache(maxsize=1024)
def _glyph(character: str, size: int) -> Image.Image:
    """Kept one by one, so that a name never seen before costs next to nothing."""
    width, height, scale = _advance(character, size) + 2 * _OVERHANG, _height(size), _MASTER / size
    large = Image.new("L", (round(width * scale), round(height * scale)))
    origin = (round(_OVERHANG * scale), round(large.height / 2 + _MASTER * 0.36))
    font = _font(font_for(character) or _INTER)
    ImageDraw.Draw(large).text(origin, character, 255, font, anchor="ls")
    return large.resize((width, height), Image.Resampling.BICUBIC).point(_FEW_LEVELS)


def _offsets(text: str, size: int) -> list[int]:
    """Where each character starts, and then where the line ends."""
    return list(accumulate(map(_advance, text, repeat(size)), initial=0))


@lru_cache(maxsize=256)
def lettering(text: str, size: int) -> Image.Image:
    """One line as a mask, with its capitals centred from top to bottom."""
    offsets, height = _offsets(text, size), _height(size)
    mask = Image.new("L", (offsets[-1] + 1, height))
    core = mask.im  # as in Canvas, without the cost of Pillow's wrapper
    for character, (left, right) in zip(text, pairwise(offsets), strict=True):
        box = (left - _OVERHANG, 0, right + _OVERHANG, height)
        core.paste(255, box, _glyph(character, size).im)
    return mask


def fitted(text: str, width: int, *sizes: int) -> Image.Image:
    """The line in the first of these sizes that fits the width, or else cut short in the last."""
    for size in sizes:
        offsets = _offsets(text, size)
        if offsets[-1] < width:
            return lettering(text, size)
    room = width - _advance("…", size)
    keep = sum(offset < room for offset in offsets[1:])
    return lettering(text[:keep].rstrip() + "…", size)
