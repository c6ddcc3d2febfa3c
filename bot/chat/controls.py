"""Buttons and menus."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from discord import ButtonStyle, SelectOption, ui

from bot.chat.address import Address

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


def pager(to: Callable[[int], Address], page: int, more: bool) -> Row:
    """Back and Next, given the address of each page; nothing if there is one page."""
    if not page and not more:
        return []
    return [
        button("Back", to(page - 1), emoji="◀️", enabled=page > 0),
        button("Next", to(page + 1), emoji="▶️", enabled=more),
    ]


def view(rows: Iterable[Row]) -> ui.View:
    built = ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        for control in row:
            control.row = number
            built.add_item(control)
    built.stop()  # clicks are routed by their address, so discord.py need not remember the view
    return built
