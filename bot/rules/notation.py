"""Standard notation, as GNU Backgammon writes it: `bar/22* 13/7(2) 6/off`."""

from collections.abc import Iterable

from bot.rules.position import BAR, OFF, Step


def point_name(point: int) -> str:
    return {BAR: "bar", OFF: "off"}.get(point) or str(point)


def journeys(steps: Iterable[Step]) -> list[list[Step]]:
    """Join the steps into one run for each checker, with the back checkers first."""
    waiting = sorted(steps, reverse=True)
    runs = []
    while waiting:
        run = [waiting.pop(0)]
        for step in waiting.copy():
            if step.start == run[-1].end:
                waiting.remove(step)
                run.append(step)
        runs.append(run)
    return runs


def write_steps(steps: Iterable[Step]) -> str:
    """Write the steps in standard notation."""
    runs = journeys(steps)
    blots = {step.end for run in runs for step in run if step.hit}
    # Equal journeys are written once, and a hit is starred on the first to reach the blot.
    alike: dict[tuple[int, int], list[list[Step]]] = {}
    for run in runs:
        alike.setdefault((run[0].start, run[-1].end), []).append(run)
    parts = []
    for (start, end), (run, *repeats) in alike.items():
        stops = [*(step.end for step in run[:-1] if step.hit), end]
        names = [point_name(stop) + "*" * (stop in blots) for stop in stops]
        blots.difference_update(stops)
        times = f"({len(repeats) + 1})" if repeats else ""
        parts.append("/".join([point_name(start), *names]) + times)
    return " ".join(parts)
