"""Buttons and menus."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from discord import ButtonStyle, ComponentType, SelectOption, ui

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
    """The rows of a message, only to be sent: clicks are routed by their address.

    `add_item` is not used, as it makes a reference cycle, and collecting those pauses every reply.
    """

    def __init__(self, rows: Iterable[Row]) -> None:
        super().__init__(timeout=None)
        self._rows = [row for row in rows if row]
        self.stop()  # or discord.py would remember it

    def to_components(self) -> list[dict[str, Any]]:
        kind = ComponentType.action_row.value
        return [
            {"type": kind, "components": [control.to_component_dict() for control in row]}
            for row in self._rows
        ]
