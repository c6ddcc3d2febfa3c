"""The picture of a board."""

from functools import cache
from itertools import product

from PIL import Image

from bot.language import ENGLISH, Language
from bot.render import board_art, pieces
from bot.render.board_view import BoardView, view_of
from bot.render.canvas import Canvas, sprite
from bot.render.layout import (
    BOTTOM,
    HALF,
    HEIGHT,
    MIDDLE,
    PLAYER_BAR,
    TOP,
    Layout,
    room_on,
    stack_height,
)
from bot.render.lettering import fitted, lettering, side_by_side
from bot.render.marks import mark_play
from bot.render.names import UNNAMED, Names
from bot.render.palette import indexed
from bot.render.player_bars import draw_player_bar
from bot.render.theme import DEFAULT_THEME, Theme, theme_named
from bot.rules import BAR, OFF, Result, Seat, Situation, Step, Steps, Turn
from bot.rules.plays import dice_to_play

_SEATS = (0, 1)
_OLD_DIE = 58  # the side of a die of the last turn
_NAME = "\0"  # holds the place of a name in a sentence


def render_board(
    situation: Situation,
    *,
    names: Names = UNNAMED,
    viewer: Seat | None = None,
    last_turn: Turn | None = None,
    draft: Steps = (),
    result: Result | None = None,
    cancelled: bool = False,
    theme: str = DEFAULT_THEME,
    home_left: bool = False,
    lang: Language = ENGLISH,
) -> bytes:
    """Draw a PNG of the board with `viewer`, by default the player to act, at the bottom.

    The picture marks `draft`, steps that the situation does not include yet, or else `last_turn`,
    which it does. With `result` it says who won and how, and with `cancelled` that play ended with
    no result; then nobody is shown as to act. It is safe to call from any thread.
    """
    layout = Layout(situation.to_act if viewer is None else viewer, home_left)
    view = view_of(lang, situation, names, last_turn, draft, result, cancelled)
    return draw_view(view, layout, theme_named(theme)).png()


def warm_up() -> None:
    """Draw the usual theme's common sprites now, so that few players wait for any."""
    colours, both = theme_named(DEFAULT_THEME), (False, True)
    for left in both:
        render_board(Situation(dice=(3, 1)), draft=(Step(8, 5),), home_left=left)
    for details in product(both, both, _SEATS, range(1, 6)):
        sprite(colours, None, board_art.stack, *details)
    looks = [(pieces.DIE, False), (pieces.DIE, True), (_OLD_DIE, True)]
    for seat, value, look in product(_SEATS, range(1, 7), looks):
        sprite(colours, colours.felt, pieces.die, seat, value, *look)


def draw_view(view: BoardView, layout: Layout, theme: Theme) -> Canvas:
    """Draw the board and both player bars."""
    canvas = draw_position(view, layout, theme)
    draw_player_bar(canvas, view, 1 - layout.viewer, PLAYER_BAR // 2)
    draw_player_bar(canvas, view, layout.viewer, HEIGHT - PLAYER_BAR // 2)
    return canvas


def draw_position(view: BoardView, layout: Layout, theme: Theme) -> Canvas:
    """Draw the board without the player bars. What must be read goes last, over the arrows."""
    canvas = Canvas(theme, _empty_board(theme, layout.home_left).copy())
    situation = view.situation
    stacks = [
        (seat, point, checkers)
        for seat in _SEATS
        for point, checkers in enumerate(situation.seen_by(seat).mine)
        if checkers > 0
    ]
    for stack in stacks:
        _draw_stack(canvas, layout, *stack)
    if play := view.play:
        mark_play(canvas, layout, play.seat, situation.seen_by(play.seat), play.steps)
    for seat, point, checkers in stacks:
        if checkers > room_on(point):
            face = theme.checkers[seat].face
            canvas.put(layout.spot(seat, point, checkers), face, pieces.counted, seat, checkers)
    _draw_cube(canvas, layout, situation)
    _draw_dice(canvas, layout, view)
    if view.won or view.stopped:
        _draw_ending(canvas, layout, view)
    return canvas


@cache
def _empty_board(theme: Theme, home_left: bool) -> Image.Image:
    return indexed(theme, board_art.empty_board(theme, home_left))


def _draw_stack(canvas: Canvas, layout: Layout, seat: Seat, point: int, checkers: int) -> None:
    on_top, x, shown = (
        layout.on_top(seat, point),
        layout.x(seat, point),
        min(checkers, room_on(point)),
    )
    if point == BAR:
        for nth in range(shown):
            canvas.put(layout.spot(seat, BAR, nth), canvas.theme.frame, pieces.checker, seat)
    elif point == OFF:
        canvas.put((x, board_art.tray_y(on_top)), None, board_art.tray, on_top, seat, shown)
    else:
        odd = (point % 2 == (point <= 12)) != layout.home_left
        height = stack_height(shown)
        y = (TOP if on_top else BOTTOM - height) + height // 2
        canvas.put((x, y), None, board_art.stack, odd, on_top, seat, shown)


def _draw_cube(canvas: Canvas, layout: Layout, situation: Situation) -> None:
    cube, theme = situation.cube, canvas.theme
    if situation.doubled:
        at = (layout.half_x(situation.turn), MIDDLE)
        canvas.put(at, theme.felt, pieces.cube, situation.after_take().cube.value, True)
    elif situation.has_cube:
        side = 0 if cube.owner is None else layout.toward(cube.owner)
        at = (layout.bar_x, MIDDLE + side * (HALF[1] // 2 - 38))
        canvas.put(at, theme.frame, pieces.cube, cube.value if cube.value > 1 else 64, False)


def _draw_dice(canvas: Canvas, layout: Layout, view: BoardView) -> None:
    def throw(seat: Seat, dice: list[int], side: int, dimmed: list[int]) -> None:
        for nth, value in enumerate(dice):
            x = layout.half_x(seat) + (2 * nth + 1 - len(dice)) * (side + 14) // 2
            if dim := value in dimmed:
                dimmed.remove(value)
            canvas.put((x, MIDDLE), canvas.theme.felt, pieces.die, seat, value, side, dim)

    situation, play = view.situation, view.play
    if situation.dice:
        throw(situation.turn, list(dice_to_play(situation.dice)), pieces.DIE, list(view.dimmed))
    if play and play.seat != situation.turn:
        throw(play.seat, sorted(play.dice, reverse=True), _OLD_DIE, list(play.dice))


def _draw_ending(canvas: Canvas, layout: Layout, view: BoardView) -> None:
    """Label the board with its winner or why it has none, in the half where no dice lie."""
    line = _wins(view.lang, view.name(view.seat)) if view.won else lettering(view.stopped, 44)
    at = (layout.half_x(view.situation.turn), MIDDLE)
    canvas.label(line, at, (line.width + 48, 72), canvas.theme.felt)


def _wins(lang: Language, winner: str) -> Image.Image:
    """Letter "Ann wins" to fit half of the board. Only the name shrinks or is cut short."""
    # Translators: a label across the board. Keep it short.
    words = lang.say("{player} wins", player=_NAME).partition(_NAME)[::2]
    before, after = ([lettering(each, 44)] if each else [] for each in words)
    room = HALF[0] - 64 - sum(mask.width for mask in before + after)
    return side_by_side(*before, fitted(winner, room, 44, 36), *after)
