"""Buttons and menus. Each carries all that its click needs, so a restart loses nothing."""

from collections.abc import Iterable, Sequence
from typing import Any

from discord import ButtonStyle, SelectOption, ui

Control = ui.Item[Any]
Row = Sequence[Control]

BLUE, GREY = ButtonStyle.primary, ButtonStyle.secondary
GREEN, RED = ButtonStyle.success, ButtonStyle.danger
ROW_WIDTH, MOST_ROWS, MOST_OPTIONS = 5, 5, 25


def address(verb: str, *values: object) -> str:
    """A custom ID: the verb picks the callback, which is given the values as text."""
    return ":".join(map(str, (verb, *values)))


def button(
    label: str, to: str, style: ButtonStyle = GREY, emoji: str | None = None, enabled: bool = True
) -> Control:
    return ui.Button(label=label, custom_id=to, style=style, emoji=emoji, disabled=not enabled)


def menu(placeholder: str, to: str, options: Iterable[SelectOption]) -> Control:
    return ui.Select(placeholder=placeholder, custom_id=to, options=list(options))


def pager(to: str, page: int, more: bool) -> Row:
    """Back and Next, which add a page number to the address; nothing if there is one page."""
    if not page and not more:
        return []
    return [
        button("Back", address(to, page - 1), emoji="◀️", enabled=page > 0),
        button("Next", address(to, page + 1), emoji="▶️", enabled=more),
    ]


def view(rows: Iterable[Row]) -> ui.View:
    built = ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        for control in row:
            control.row = number
            built.add_item(control)
    built.stop()  # clicks are routed by their address, so discord.py need not remember the view
    return built
