"""Buttons and menus."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from discord import ButtonStyle, SelectOption, ui

from bot.chat.address import Address
from bot.language import Language

Control = ui.Item[Any]
Row = Sequence[Control]

BLUE, GREY = ButtonStyle.primary, ButtonStyle.secondary
GREEN, RED = ButtonStyle.success, ButtonStyle.danger
ROW_WIDTH, MOST_ROWS, MOST_OPTIONS = 5, 5, 25


def button(
    label: str,
    to: Address,
    style: ButtonStyle = GREY,
    emoji: str | None = None,
    enabled: bool = True,
) -> Control:
    return ui.Button(
        label=label, custom_id=to.custom_id, style=style, emoji=emoji, disabled=not enabled
    )


def menu(placeholder: str, to: Address, options: Iterable[SelectOption]) -> Control:
    return ui.Select(placeholder=placeholder, custom_id=to.custom_id, options=list(options))


def pager(lang: Language, to: Callable[[int], Address], page: int, more: bool) -> Row:
    """Make the Back and Next buttons, or none for a single page. `to` gives a page's address."""
    if not page and not more:
        return []
    return [
        # Translators: a button that turns to the page before.
        button(lang.say("Back"), to(page - 1), emoji="◀️", enabled=page > 0),
        # Translators: a button that turns to the next page.
        button(lang.say("Next"), to(page + 1), emoji="▶️", enabled=more),
    ]


class Controls(ui.View):
    """A message's rows of controls, in the form that discord.py sends."""

    def __init__(self, rows: Iterable[Row]) -> None:
        super().__init__(timeout=None)
        for number, row in enumerate(filter(None, rows)):
            for control in row:
                control.row = number
                self.add_item(control)
        self.stop()  # the router answers clicks, so discord.py need not remember the view
