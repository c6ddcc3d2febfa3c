"""/help and /rules. Their words are in `assets/help`, a page to a file."""

from importlib.resources import files

from bot.render import render_guide
from bot.ui.controls import address, pager
from bot.ui.message import Message, attach

_PAGES = {
    file.name.removesuffix(".md"): file.read_text(encoding="utf-8")
    for file in (files("assets") / "help").iterdir()
}
_GUIDE = attach(
    "guide.png",
    render_guide,
    "The starting position. Your checkers travel from point 24 down to 1: along the top from right"
    " to left, then along the bottom into your home board, points 1 to 6, and off.",
)


def lesson(subject: str, page: int) -> Message:
    turn = pager(address("lesson", subject), page, f"{subject}-{page + 2}" in _PAGES)
    return Message(_PAGES[f"{subject}-{page + 1}"], [turn], None if page else _GUIDE)
