"""A measurement beside its target, and the table of them."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    target: float
    at_least: bool = False

    @property
    def gap(self) -> float:
        """Above 1, the target is missed."""
        return (
            (self.target / self.value if self.value else inf)
            if self.at_least
            else self.value / self.target
        )


def table(figures: Iterable[Figure]) -> str:
    """In Markdown, worst gap first."""
    lines = [f"| {'What':<68} | {'Measured':>11} | {'Target':>12} |  Gap |", "|---|--:|--:|--:|"]
    for figure in sorted(figures, key=lambda figure: -figure.gap):
        value = f"{figure.value:.{2 if figure.value < 10 else 1}f} {figure.unit}"
        target = f"{'>=' if figure.at_least else '<='} {round(figure.target, 2):g} {figure.unit}"
        missed = " MISSED" if figure.gap > 1 else ""
        lines.append(
            f"| {figure.what:<68} | {value:>11} | {target:>12} | {figure.gap:.2f}{missed} |"
        )
    return "\n".join(lines)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(share * len(values)), len(values) - 1)]
