"""The choices that make one kind of backgammon differ from another."""

from typing import Literal

from msgspec import Struct

from bot.rules.position import START, Position

Variant = Literal["standard", "nackgammon"]

_NACKGAMMON_SIDE = {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}
STARTS: dict[Variant, Position] = {
    "standard": START,
    "nackgammon": Position.of(_NACKGAMMON_SIDE, _NACKGAMMON_SIDE),
}


class Ruleset(Struct, frozen=True, omit_defaults=True):
    cube: bool = True  # without it nobody doubles, and gammons still count
    jacoby: bool = False  # in money play, gammons count only once the cube has been turned
    variant: Variant = "standard"

    @property
    def start(self) -> Position:
        return STARTS[self.variant]


STANDARD = Ruleset()
