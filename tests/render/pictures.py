"""Reading pictures back."""

from io import BytesIO

from PIL import Image, ImageChops, ImageColor

from bot.render import render_board


def opened(data):
    return Image.open(BytesIO(data)).convert("RGB")


def board(situation, **options):
    return opened(render_board(situation, **options))


def changed(before, after):
    """The box round all that differs, or None."""
    return ImageChops.difference(before, after).getbbox()


def is_about(pixel, colour):
    return all(abs(a - b) <= 8 for a, b in zip(pixel, ImageColor.getrgb(colour), strict=True))


def contrast(first, second):
    """The WCAG contrast ratio of two pixels, which takes no account of hue."""

    def luminance(pixel):
        weights = zip((0.2126, 0.7152, 0.0722), pixel, strict=True)
        return sum(weight * (level / 255) ** 2.2 for weight, level in weights)

    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)
