"""The buttons and menu under a live board: only what is legal now."""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal, NamedTuple

from discord import SelectOption

from bot.rules import Draft, Play, Step, in_board_order, point_name
from bot.store.records import Stage, Table
from bot.ui import text
from bot.ui.controls import (
    BLUE,
    GREEN,
    GREY,
    MOST_OPTIONS,
    MOST_ROWS,
    RED,
    ROW_WIDTH,
    Control,
    Row,
    address,
    button,
    menu,
)


class Focus(NamedTuple):
    """Where the player is inside their turn. It lives in the controls' addresses alone."""

    draft: Draft | None = None
    smaller_first: bool = False
    asking: Literal["double", "drop"] | None = None


def spell(steps: Iterable[Step]) -> str:
    """Steps for an address: a letter for each point."""
    return "".join(chr(ord("a") + point) for step in steps for point in step[:2])


def unspell(letters: str) -> list[tuple[int, int]]:
    points = [ord(letter) - ord("a") for letter in letters]
    return list(zip(points[::2], points[1::2], strict=True))


def at(table: Table, verb: str, *values: object) -> str:
    """An address that works only at this step of this match, so it can never act twice."""
    return address(verb, table.id, table.step, *values)


def turn_rows(table: Table, focus: Focus) -> list[Row]:
    late = table.timer.stage is Stage.LATE
    claim = [button("Claim the match", at(table, "claim"), RED, "⏰")] if late else []
    if table.awaits_computer:
        return []
    if focus.draft:
        *rows, last = _moving(table, focus.draft, focus.smaller_first)
        return [*rows, [*last, *claim]]
    return [[*_deciding(table, focus), *claim]]


def _deciding(table: Table, focus: Focus) -> list[Control]:
    now = table.match.situation
    cube = now.cube.value
    # "Back" takes the place of the button just tapped, so a double tap decides nothing.
    back = button("Back", at(table, "draft", "", 0))
    if table.match.offer:
        return [
            button("Accept", at(table, "agree"), GREEN),
            button("Refuse", at(table, "refuse", "theirs"), RED),
            button("Withdraw", at(table, "refuse", "own")),
        ]
    if focus.asking == "double":
        return [button(f"Yes, double to {2 * cube}", at(table, "double"), RED), back]
    if focus.asking == "drop":
        return [button(f"Yes, lose {text.count(cube, 'point')}", at(table, "drop"), RED), back]
    if now.doubled:
        return [
            button("Take", at(table, "take"), GREEN),
            button("Drop", at(table, "ask", "drop"), RED),
        ]
    double = [button("Double", at(table, "ask", "double"))] if now.may_double else []
    return [button("Roll", at(table, "roll"), BLUE, "🎲"), *double]


def _moving(table: Table, draft: Draft, smaller_first: bool) -> list[Row]:
    made = spell(draft.steps)
    last = [button("Undo", at(table, "draft", made[:-2], 0), emoji="↩️")] if made else []
    if draft.play:
        return [[button("Confirm", at(table, "play", made), GREEN, "✅"), *last]]

    rows: list[Row] = []
    if len(draft.plays) <= MOST_OPTIONS:
        plays = map(_option, in_board_order(list(draft.plays.values())))
        prompt = "Or finish with a whole play" if made else "Pick a whole play"
        rows.append([menu(prompt, at(table, "pick"), plays)])
    by_die = {
        die: _step_rows(table, draft, [step for step, _ in steps], die)
        for die, steps in groupby(draft.next_steps().items(), key=lambda pair: pair[1])
    }
    if len(rows) + sum(map(len, by_die.values())) >= MOST_ROWS:  # too many: one die at a time
        other = max(by_die) if smaller_first else min(by_die)
        swap = at(table, "draft", made, int(not smaller_first))
        last.append(button(f"Play the {other} first", swap, emoji="🔁"))
        del by_die[other]
    return [*rows, *(row for die_rows in by_die.values() for row in die_rows), last]


def _step_rows(table: Table, draft: Draft, steps: list[Step], die: int) -> list[Row]:
    style = BLUE if die == max(table.match.situation.dice or ()) else GREY
    buttons = [
        button(
            f"{point_name(step.start)}→{point_name(step.end)}",
            at(table, "draft", spell((*draft.steps, step)), 0),
            style,
            "💥" if step.hit else None,
        )
        for step in steps
    ]
    return [buttons[first : first + ROW_WIDTH] for first in range(0, len(buttons), ROW_WIDTH)]


def _option(play: Play) -> SelectOption:
    hits = " and ".join(str(step.end) for step in play.steps if step.hit)
    description = f"Hits on {hits}" if hits else None
    return SelectOption(label=str(play), value=spell(play.steps), description=description)
