"""A play under construction, one checker and one die at a time."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct

from bot.rules.causes import PlayCause
from bot.rules.errors import PlayError
from bot.rules.plays import Play, Steps, dice_to_play, endings, legal_steps, pack
from bot.rules.position import Dice, Position, Step


class Draft(Struct, frozen=True):
    """The steps made so far. A draft can always be finished into a legal play."""

    position: Position  # with the steps made
    steps: Steps
    dice_left: tuple[int, ...]
    plays: dict[int, Play]  # the legal plays still within reach, by their packed result

    @classmethod
    def of(cls, position: Position, dice: Dice, moves: Iterable[tuple[int, int]] = ()) -> Self:
        """Return the draft after these (start, end) moves.

        Raises PlayError if one of them leads to no legal play.
        """
        numbers = dice_to_play(dice)
        plays = {end: Play(position, steps) for end, steps in endings(position, numbers).items()}
        draft = cls(position, (), numbers, plays)
        for move in moves:
            ways = (draft._after(step, die) for step, die in draft._steps() if step[:2] == move)
            if not (onward := next((way for way in ways if way.plays), None)):
                raise PlayError(PlayCause.STEP_LEADS_NOWHERE)
            draft = onward
        return draft

    @property
    def play(self) -> Play | None:
        """The finished play, once nothing is left to move."""
        return self.plays.get(pack(self.position))

    def next_steps(self) -> dict[Step, int]:
        """Map each step that leads on to a legal play to the die that it uses.

        The larger die's steps come first, and for each die the back checkers'.
        """
        return {step: die for step, die in self._steps() if self._after(step, die).plays}

    def _steps(self) -> list[tuple[Step, int]]:
        dice = dict.fromkeys(self.dice_left)
        return [(step, die) for die in dice for step in legal_steps(self.position, die)]

    def _after(self, step: Step, die: int) -> Self:
        position = self.position.after([step])
        left = list(self.dice_left)
        left.remove(die)
        ends = endings(position, left) or [pack(position)]
        plays = {end: self.plays[end] for end in ends if end in self.plays}
        return type(self)(position, (*self.steps, step), tuple(left), plays)
