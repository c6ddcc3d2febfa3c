"""How well someone played: equity lost over a number of decisions, as a PR and a grade."""

from enum import StrEnum, auto

from msgspec import Struct

FEWEST_GRADED = 20  # decisions: on fewer, one slip moves a PR by several grades


class Grade(StrEnum):
    WORLD_CLASS = auto()
    EXPERT = auto()
    ADVANCED = auto()
    INTERMEDIATE = auto()
    CASUAL = auto()
    BEGINNER = auto()


_BOUNDS = (5, 7.5, 12.5, 17.5, 25, float("inf"))  # for each grade, the PR that one must be below


def performance_rating(loss: float, decisions: int) -> float:
    """Work out a PR, which is half the mean loss for each decision, in thousandths."""
    return 500 * loss / decisions


def grade(pr: float) -> Grade:
    """Grade a PR by the figure that players see, which is rounded to one decimal."""
    return next(grade for grade, top in zip(Grade, _BOUNDS, strict=True) if round(pr, 1) < top)


class Losses(Struct, frozen=True, array_like=True):
    """A number of decisions, and the equity that they lost in all."""

    decisions: int = 0
    loss: float = 0.0

    def __add__(self, other: Losses) -> Losses:
        return Losses(self.decisions + other.decisions, self.loss + other.loss)

    @property
    def pr(self) -> float | None:
        return performance_rating(self.loss, self.decisions) if self.decisions else None

    @property
    def grade(self) -> Grade | None:
        """The grade of the PR, or None if there are too few decisions to tell."""
        return grade(self.pr or 0) if self.decisions >= FEWEST_GRADED else None


class Performance(Struct, frozen=True):
    """One player's decisions in one match, without those made with help."""

    play: Losses
    cube: Losses

    @property
    def decisions(self) -> int:
        return self.play.decisions + self.cube.decisions
