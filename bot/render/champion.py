"""The picture that announces a tournament's champion."""

from msgspec import Struct
from PIL import ImageDraw

from bot.language import Language
from bot.render import pieces
from bot.render import tournament_page as page
from bot.render.alt_text import alt_text, as_sentence
from bot.render.canvas import Canvas
from bot.render.lettering import fitted, lettering
from bot.render.names import legible, player_name
from bot.render.palette import ACCENT, MUTED, TEXT
from bot.render.theme import DEFAULT_THEME, theme_named

_HEIGHT = 760
_POINTS = 12  # of a board, along the top edge


class Champion(Struct, frozen=True):
    name: str
    tournament: str
    record: str  # a line on how it was won


def render_champion(lang: Language, champion: Champion, theme: str = DEFAULT_THEME) -> bytes:
    canvas = Canvas.blank(theme_named(theme), (page.WIDTH, _HEIGHT))
    middle, room = page.WIDTH // 2, page.WIDTH - 4 * page.MARGIN
    _draw_points(canvas)
    canvas.put((middle, 250), canvas.theme.page, page.trophy, 300)
    for x, seat in ((middle - 230, 0), (middle + 230, 1)):
        canvas.put((x, 350), canvas.theme.page, pieces.checker, seat, 92)
    name = fitted(player_name(lang, champion.name), room, 92, 76, 62, 50, 42)
    tournament = fitted(page.tournament_name(lang, champion.tournament), room, 52, 44, 36)
    # Translators: "champion", as a heading with its letters spaced out.
    canvas.write(lettering(lang.say("C H A M P I O N"), 38), (middle, 456), ACCENT, "centre")
    canvas.write(name, (middle, 542), TEXT, "centre")
    canvas.write(tournament, (middle, 638), ACCENT, "centre")
    canvas.write(fitted(legible(champion.record), room, 36, 32), (middle, 704), MUTED, "centre")
    return canvas.png()


def _draw_points(canvas: Canvas) -> None:
    """Draw a board's points along the top, shortest in the middle to arch over the trophy."""
    draw, width = ImageDraw.Draw(canvas.indices), page.WIDTH // _POINTS
    for number in range(_POINTS):
        left, length = number * width, 56 + 9 * (number - (_POINTS - 1) / 2) ** 2
        shade = ACCENT.background + 3 if number % 2 else page.CARD
        draw.polygon([(left, 0), (left + width, 0), (left + width // 2, length)], shade)


def describe_champion(lang: Language, champion: Champion) -> str:
    said = lang.say(
        "A trophy. {player} is the champion of {tournament}.",
        player=champion.name,
        tournament=champion.tournament,
    )
    return alt_text(said, as_sentence(lang, champion.record))
