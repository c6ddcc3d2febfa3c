"""The engine's work for drills and puzzles, which is nearly always done before anyone answers."""

from msgspec import json

from bot.coach.advice import Acknowledge
from bot.coach.marking import Option, Solution
from bot.coach.report import Choice, Mistake
from bot.engine import Engine
from bot.formats import Entry
from bot.matches import Service
from bot.store import solution_rows, to_json


async def solve(
    service: Service, engine: Engine, mistake_id: int, mistake: Mistake, user_id: int | None = None
) -> Solution:
    """Rank the choices in a stored mistake's position, and keep the result."""
    solution = Solution(mistake.situation, await engine.hint(mistake.situation, user_id))
    await service.database.write_unsynced(solution_rows.add, mistake_id, to_json(solution))
    return solution


async def solve_ahead(service: Service, engine: Engine, mistake_id: int) -> None:
    """Solve a stored mistake, unless it has been solved or erased."""
    if stored := await service.read(solution_rows.unsolved, mistake_id):
        await solve(service, engine, mistake_id, json.decode(stored, type=Mistake))


async def mark(
    engine: Engine, solution: Solution, choice: Choice, user_id: int, acknowledge: Acknowledge
) -> Option:
    """Mark a choice against a solution, asking the engine only if the solution cannot tell.

    An unranked play is worse than every ranked one, so it is wrong if any of those is wrong. If
    they are all right, it may be right too, and the engine has to judge it.
    """
    marked = solution.mark(choice)
    if marked.loss is not None or not choice or not solution.options[-1].is_right:
        return marked
    await acknowledge()
    verdict = await engine.judge(Entry(solution.situation, choice), user=user_id)
    return Option(choice, verdict.play_loss or 0, verdict.made_chances)
