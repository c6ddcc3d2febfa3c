"""Where everything stands in the picture of a board, in pixels."""

from msgspec import Struct

from bot.rules import BAR, OFF, Seat

XY = tuple[int, int]
Box = tuple[int, int, int, int]  # left, top, right, bottom

CHECKER = 62  # across
PITCH = 61  # between the checkers of a stack
CHECKER_EDGE = 17  # between borne-off checkers, which lie on edge
POINT = 74
COLUMN = 308  # the length of a point with a full stack
DICE_ROW = 80  # the felt between the two rows, where the dice fall
MARGIN = 4  # beside the outermost points
EDGE = 16
BAR_WIDTH = 80
RAIL = 42  # the frame above and below, which has the point numbers
PLAYER_BAR = 66  # the line of text with a player's name

HALF = (6 * POINT + 2 * MARGIN, 2 * COLUMN + DICE_ROW)  # the felt on one side of the bar
TRAY = (68, COLUMN)
WIDTH = 3 * EDGE + 2 * HALF[0] + BAR_WIDTH + TRAY[0]
HEIGHT = HALF[1] + 2 * (RAIL + PLAYER_BAR)
TOP = PLAYER_BAR + RAIL
BOTTOM = TOP + HALF[1]
MIDDLE = HEIGHT // 2


def room_on(point: int) -> int:
    """Say how many checkers are drawn on a point. A taller stack shows its count."""
    return {OFF: 15, BAR: 2}.get(point, 5)


class Layout(Struct, frozen=True):
    """Places on a board with `viewer` at the bottom. Points are in the given seat's numbers."""

    viewer: Seat
    home_left: bool

    @property
    def bar_x(self) -> int:
        return self._mirrored(EDGE + HALF[0] + BAR_WIDTH // 2)

    @property
    def tray_x(self) -> int:
        return self._mirrored(WIDTH - EDGE - TRAY[0] // 2)

    def half_x(self, seat: Seat) -> int:
        """Find the middle of the half at that player's right hand, where they throw their dice."""
        return self.bar_x + self.toward(seat) * (BAR_WIDTH + HALF[0]) // 2

    def toward(self, seat: Seat) -> int:
        """Return 1 for the player at the bottom of the picture, and -1 for the one at the top."""
        return 1 if seat == self.viewer else -1

    def on_top(self, seat: Seat, point: int) -> bool:
        return (point > 12) == (seat == self.viewer)

    def x(self, seat: Seat, point: int) -> int:
        if point in (OFF, BAR):
            return self.tray_x if point == OFF else self.bar_x
        column = 12 - point if point <= 12 else point - 13
        past_bar = (BAR_WIDTH + 2 * MARGIN) * (column >= 6)
        return self._mirrored(EDGE + MARGIN + column * POINT + POINT // 2 + past_bar)

    def spot(self, seat: Seat, point: int, height: int) -> XY:
        """Find the centre of a checker that has `height` others under it."""
        height = min(height, room_on(point) - 1)
        if point == OFF:
            depth = 4 + CHECKER_EDGE // 2 + height * CHECKER_EDGE
        elif point == BAR:
            depth = 238 - height * PITCH  # clear of the cube, wherever it stands
        else:
            depth = stack_depth(height)
        return self.x(seat, point), TOP + depth if self.on_top(seat, point) else BOTTOM - depth

    def _mirrored(self, x: int) -> int:
        return WIDTH - x if self.home_left else x


def stack_depth(height: int) -> int:
    """Say how far a checker's centre is from the base of its point."""
    return CHECKER // 2 + height * PITCH


def stack_height(checkers: int) -> int:
    return CHECKER + (checkers - 1) * PITCH
