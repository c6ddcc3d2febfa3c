"""A game as an animated GIF."""

from collections.abc import Iterator

from msgspec.structs import replace
from PIL import GifImagePlugin, Image, ImageChops

from bot.formats import Entry, GameRecord
from bot.render import wording
from bot.render.board import draw_scene
from bot.render.canvas import Canvas
from bot.render.layout import View
from bot.render.names import COLOURS, Names
from bot.render.palette import CLEAR, indexed
from bot.render.scene import Scene, scene_of
from bot.render.theme import DEFAULT_THEME, theme_named
from bot.rules import Cube, Seat, Situation
from bot.rules.actions import Double, Drop, Move, Take

# A frame takes some 20 KB at full size and 9 KB at half, and the file must stay under 8 MB.
LONGEST_REPLAY = 700
_LONGEST_AT_FULL_SIZE = 150

_ENTRY_MS = 1500
_END_MS = 5000
_KEEP_FRAME = 1  # GIF's disposal method under which the next frame is drawn on top
_TRAILER = b";"


def render_replay(
    game: GameRecord,
    *,
    names: Names = COLOURS,
    viewer: Seat = 0,
    theme: str = DEFAULT_THEME,
    home_left: bool = False,
) -> bytes:
    """A frame for each entry, and one for the end. Raises ValueError past LONGEST_REPLAY entries.

    Frames are encoded one by one, and only where they differ from the last: `Image.save` would
    hold them all in memory.
    """
    if len(game.entries) > LONGEST_REPLAY:
        raise ValueError(f"A replay shows at most {LONGEST_REPLAY} turns.")
    colours, view = theme_named(theme), View(viewer, home_left)
    parts: list[bytes] = []
    previous = None
    for scene, duration in _scenes(game, names):
        canvas = draw_scene(scene, view, colours)
        if len(game.entries) > _LONGEST_AT_FULL_SIZE:
            canvas = Canvas(colours, indexed(colours, canvas.picture().convert("RGB").reduce(2)))
        frame = canvas.indices.copy()
        if not previous:
            parts += GifImagePlugin.getheader(canvas.picture(), info={"loop": 0})[0]
        parts += GifImagePlugin.getdata(
            _changes(previous, frame) if previous else frame,
            duration=duration,
            transparency=CLEAR,
            disposal=_KEEP_FRAME,
        )
        previous = frame
    return b"".join([*parts, _TRAILER])


def _changes(previous: Image.Image, frame: Image.Image) -> Image.Image:
    changed = ImageChops.difference(previous, frame).point(lambda gap: 255 * (gap > 0), "1")
    changes = Image.new("L", frame.size, CLEAR)
    changes.paste(frame, mask=changed)
    return changes


def _scenes(game: GameRecord, names: Names) -> Iterator[tuple[Scene, int]]:
    scene = scene_of(Situation(score=game.score), names)
    for entry in game.entries:
        scene = _scene(entry, names)
        yield scene, _ENTRY_MS
    yield _ending(game, scene), _END_MS


def _scene(entry: Entry, names: Names) -> Scene:
    before = entry.situation
    match entry.action:
        case Move(seat, steps):
            status = "moves" if steps else "not recorded" if entry.flaw else "cannot move"
            return replace(scene_of(before, names, draft=steps), status=status, spent=())
        case Double(seat):
            return Scene(replace(before, doubled=True), names, seat, "doubles")
        case Take(seat):
            taken = replace(before, doubled=False, cube=Cube(2 * before.cube.value, seat))
            return Scene(taken, names, seat, "takes")
        case Drop(seat):
            return Scene(replace(before, doubled=True), names, seat, "drops")


def _ending(game: GameRecord, last: Scene) -> Scene:
    final = replace(last.situation, dice=None, doubled=False)
    if game.winner is None:
        return Scene(final, last.names, last.seat, "unfinished")
    white, black = game.score
    score = (white, black + game.points) if game.winner else (white + game.points, black)
    won = wording.points(game.points)
    return Scene(replace(final, score=score), last.names, game.winner, won, won=True)
