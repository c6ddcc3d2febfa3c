"""The menus and buttons that play a roll. They serve any draft, in a match or outside one."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import batched, groupby
from typing import Literal

from discord import SelectOption
from msgspec.structs import replace

from bot.chat.address import Address
from bot.chat.controls import (
    BLUE,
    GREEN,
    GREY,
    MOST_OPTIONS,
    MOST_ROWS,
    ROW_WIDTH,
    Control,
    Row,
    button,
    menu,
)
from bot.language import Language
from bot.rules import Dice, Draft, Step, Steps, in_board_order, point_name, write_steps

_ROWS = MOST_ROWS - 1  # the last is for Undo and the like


class MoveAddress(Address, frozen=True, kw_only=True):
    """The address of a control that plays a roll. A subclass adds where the move is made."""

    # "draft" shows the board with `letters` played, "play" makes them the play, and "pick" is a
    # choice from a menu, which does either.
    kind: Literal["draft", "play", "pick"] = "draft"
    first_die: int = 0  # the die whose buttons were asked for, in place of the menus
    part: int = 0  # tells a message's menus apart
    letters: str = ""  # one for each start and end point

    @property
    def moves(self) -> list[tuple[int, int]]:
        points = [ord(letter) - ord("a") for letter in self.letters]
        return list(zip(points[::2], points[1::2], strict=True))


def move_rows(
    lang: Language, draft: Draft, dice: Dice, to: MoveAddress, first_die: int = 0, extra: Row = ()
) -> list[Row]:
    """Lay out the controls that continue a draft.

    `to` has its MoveAddress fields at their defaults. Up to three `extra` buttons join the
    last row.
    """
    made = _spell(draft.steps)
    # Undo's row is where Confirm will appear, so that a double tap on a step confirms nothing.
    undo = button(lang.say("Undo"), replace(to, letters=made[:-2]), emoji="↩️", enabled=bool(made))
    last = [undo] if made or len(next(iter(draft.plays.values())).steps) == 1 else []
    if draft.play:
        confirm = button(lang.say("Confirm"), replace(to, kind="play", letters=made), GREEN, "✅")
        # No extras: they could wrap on a phone, and lift Confirm to where the last step was.
        return [[confirm, *last]]

    menus = [] if first_die else _menus(lang, draft, to)
    by_die = {
        die: _step_rows(draft, [step for step, _ in steps], die == max(dice), to)
        for die, steps in groupby(draft.next_steps().items(), key=lambda pair: pair[1])
    }
    rows = [row for die_rows in by_die.values() for row in die_rows]
    if len(menus) + len(rows) > _ROWS:
        die = first_die if first_die in by_die else max(by_die)
        if len(menus) > 1:
            label, asked, rows = lang.say("One checker at a time"), die, []
        else:
            (asked,) = by_die.keys() - {die}
            label, rows = lang.say("Play the {die} first", die=asked), by_die[die]
        last.append(button(label, replace(to, letters=made, first_die=asked), emoji="🔁"))
    return [*menus, *rows, [*last, *extra]]


def _menus(lang: Language, draft: Draft, to: MoveAddress) -> list[Row]:
    """Make menus of every whole play, or no menus if the plays do not all fit."""
    if len(draft.plays) > _ROWS * MOST_OPTIONS:
        return []
    parts = list(batched(in_board_order(list(draft.plays.values())), MOST_OPTIONS, strict=False))
    prompt = (
        lang.say("Or finish with a whole play") if draft.steps else lang.say("Pick a whole play")
    )
    return [
        [
            menu(
                prompt
                if len(parts) == 1
                else lang.say(
                    "Whole plays {part} of {parts}: {first} …",
                    part=part + 1,
                    parts=len(parts),
                    first=plays[0],
                ),
                replace(to, kind="pick", part=part),
                (_option(lang, play.steps) for play in plays),
            )
        ]
        for part, plays in enumerate(parts)
    ]


def _step_rows(draft: Draft, steps: list[Step], larger: bool, to: MoveAddress) -> list[Row]:
    buttons: list[Control] = [
        button(
            f"{point_name(step.start)}→{point_name(step.end)}",
            replace(to, letters=_spell((*draft.steps, step))),
            BLUE if larger else GREY,
            "💥" if step.hit else None,
        )
        for step in steps
    ]
    return [list(row) for row in batched(buttons, ROW_WIDTH, strict=False)]


@lru_cache(maxsize=4096)  # the same steps come up in many positions
def _option(lang: Language, steps: Steps) -> SelectOption:
    hits = [str(step.end) for step in steps if step.hit]
    # Translators: {points} lists the points of the board where the play hits, as "5 and 3".
    description = lang.say("Hits on {points}", points=lang.all_of(hits)) if hits else None
    return SelectOption(label=write_steps(steps), value=_spell(steps), description=description)


def _spell(steps: Iterable[Step]) -> str:
    """Write steps as the `letters` of an address."""
    return "".join(chr(ord("a") + point) for step in steps for point in step[:2])
