"""Smooth shapes in full colour: slow, and so only for what is drawn once and kept."""

from collections.abc import Iterable

from PIL import Image, ImageDraw

from bot.render.layout import XY
from bot.render.theme import BLACK, Colour

Fill = Colour | tuple[Colour, Colour]  # flat, or from top to bottom
Point = tuple[float, float]

TRANSPARENT = "#00000000"  # painting with this cuts a hole


class Shapes:
    """A transparent picture, measured from its centre, drawn enlarged and reduced when done."""

    def __init__(self, width: int, height: int, scale: int = 2) -> None:
        self.scale = scale
        self.enlarged = Image.new("RGBA", (width * scale, height * scale))

    def box(self, size: Point, radius: float, fill: Fill, at: Point = (0, 0)) -> None:
        width, height = (round(side * self.scale) for side in size)
        shape = Image.new("L", (width, height))
        draw, bounds = ImageDraw.Draw(shape), (0, 0, width - 1, height - 1)
        draw.rounded_rectangle(bounds, round(radius * self.scale), 255)
        corner = self._scaled((at[0] - size[0] / 2, at[1] - size[1] / 2))
        if isinstance(fill, str):
            self.enlarged.paste(fill, corner, shape)
        else:
            fall = Image.linear_gradient("L").resize(shape.size, Image.Resampling.NEAREST)
            top, bottom = (Image.new("RGBA", shape.size, colour) for colour in fill)
            self.enlarged.paste(Image.composite(bottom, top, fall), corner, shape)

    def disc(self, radius: float, fill: Fill, at: Point = (0, 0)) -> None:
        self.box((2 * radius, 2 * radius), radius, fill, at)

    def polygon(self, corners: Iterable[Point], fill: Colour, outline: float = 0) -> None:
        """Fill a polygon, with a black line round it as wide as `outline`."""
        path = [self._scaled(corner) for corner in corners]
        draw = ImageDraw.Draw(self.enlarged)
        if outline:
            draw.line([*path, *path[:2]], BLACK, round(2 * outline * self.scale), joint="curve")
        draw.polygon(path, fill)

    def done(self) -> Image.Image:
        return self.enlarged.reduce(self.scale)

    def _scaled(self, point: Point) -> XY:
        x, y = point
        return (
            round(x * self.scale + self.enlarged.width / 2),
            round(y * self.scale + self.enlarged.height / 2),
        )


def corner(picture: Image.Image, centre: XY) -> XY:
    """Find where to paste a picture so that it is centred there."""
    return centre[0] - picture.width // 2, centre[1] - picture.height // 2


def write_on(piece: Image.Image, mask: Image.Image, ink: Colour, at: XY | None = None) -> None:
    """Paint lettering on a full-colour picture, in its middle unless told where."""
    piece.paste(ink, corner(mask, at or (piece.width // 2, piece.height // 2)), mask)
