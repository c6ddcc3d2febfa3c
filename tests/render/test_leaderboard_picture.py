from io import BytesIO

import pytest
from PIL import Image, ImageChops

from bot.language import ENGLISH
from bot.render import THEMES
from bot.render.leaderboard_picture import Cell, LeaderboardRow, render_leaderboard

GOLD, SILVER = (0xFF, 0xCC, 0x33), (0xC9, 0xD1, 0xDC)
CELLS = (Cell("1612", "provisional"), Cell("104–98"), Cell("240"))


def drawn(*rows, sorted_by=0, theme="walnut"):
    headings = ("Rating", "W–L", "Points")
    png = render_leaderboard(
        ENGLISH,
        rows,
        title="Board",
        subtitle="All",
        headings=headings,
        sorted_by=sorted_by,
        theme=theme,
    )
    return Image.open(BytesIO(png)).convert("RGB")


def difference(one, other):
    return ImageChops.difference(one, other).getbbox()


def colours(picture):
    return {colour for _, colour in picture.getcolors()}


@pytest.mark.parametrize("theme", THEMES)
def test_medals_go_by_rank(theme):
    first = LeaderboardRow(1, "Ann", CELLS)
    tied = colours(drawn(first, first, theme=theme))
    assert GOLD in tied
    assert SILVER not in tied
    assert SILVER in colours(drawn(first, first._replace(rank=2), theme=theme))
    assert GOLD not in colours(drawn(first._replace(medal=False), theme=theme))


@pytest.mark.parametrize(
    "name",
    ["Bartholomew Featherstonehaugh I", "abcdefghij" * 3 + "k", "محمد عبد الرحمن بن خالد الفارسي"],
)
def test_a_name_of_32_characters_is_drawn_to_its_last(name):
    assert difference(*(drawn(LeaderboardRow(4, name + last, CELLS)) for last in "12"))


@pytest.mark.parametrize("name", ["W" * 32, "山" * 32, "🎲" * 32, "\u202eevil", " "])
def test_no_name_reaches_the_other_columns(name):
    plain = LeaderboardRow(4, "A", CELLS)
    name_ends = difference(drawn(plain), drawn(plain._replace(name=name)))[2]
    form_begins = difference(drawn(plain), drawn(plain._replace(form=[True])))[0]
    assert name_ends < form_begins
