"""/help and /rules. Their words are in `assets/help`, a page to a file."""

from functools import partial
from importlib.resources import files

from bot.chat.address import Address
from bot.chat.controls import pager
from bot.chat.message import Message, attach
from bot.language import Language
from bot.render import render_guide

_PAGES = {
    file.name.removesuffix(".md"): file.read_text(encoding="utf-8")
    for file in (files("assets") / "help").iterdir()
}
_GUIDE = (
    "The starting position. The challenger has the light checkers, and the player who accepts the"
    " dark. On your turn you are at the bottom, and travel from point 24 down to 1: along the top"
    " from right to left, then along the bottom into your home board, points 1 to 6, and off."
)


class HelpPage(Address, frozen=True, tag="HelpPage"):
    subject: str
    page: int


def help_page(lang: Language, subject: str, page: int) -> Message:
    turn = pager(lang, lambda to: HelpPage(subject, to), page, f"{subject}-{page + 2}" in _PAGES)
    return Message(
        _PAGES[f"{subject}-{page + 1}"],
        [turn],
        None if page else attach("guide.png", partial(render_guide, lang), _GUIDE),
    )
