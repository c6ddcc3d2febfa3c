"""How well the computer plays. docs/engine.md has each level's measured PR."""

from msgspec import Struct


class Level(Struct, frozen=True):
    title: str
    # The spread of its misjudgement of each play, in equity. With none, it searches in full.
    noise: float


LEVELS = {
    1: Level("Beginner", 0.21),
    2: Level("Casual", 0.11),
    3: Level("Advanced", 0.07),
    4: Level("Expert", 0.038),
    5: Level("World class", 0.0),
}
