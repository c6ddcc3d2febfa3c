"""How well the computer plays. docs/engine.md has each level's measured PR."""

from msgspec import Struct


class Level(Struct, frozen=True):
    # The spread of its misjudgement of each play, in equity. With none, it searches in full.
    noise: float


LEVELS = {
    1: Level(0.21),
    2: Level(0.11),
    3: Level(0.07),
    4: Level(0.038),
    5: Level(0.0),
}
