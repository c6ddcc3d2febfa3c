"""Drills: a player's own mistakes, set again until they get them right."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler
from msgspec import json

from bot.coach import solving
from bot.coach.advice import Acknowledge
from bot.coach.guard import guard_for
from bot.coach.marking import Option, Solution
from bot.coach.refused import CoachRefusal
from bot.coach.report import Choice, Mistake
from bot.engine import BLUNDER, Engine, Hint, RankedPlay
from bot.matches import RefusedError, Request, Service
from bot.rules.actions import Move
from bot.store import Db, drill_rows

_SOON = (timedelta(minutes=10),)
_SCHEDULER = Scheduler(learning_steps=_SOON, relearning_steps=_SOON, enable_fuzzing=False)
_LOOKED_AT = 20  # missed drills, and as many new ones, in search of one that is not hidden
_AHEAD = 4  # drills that the engine solves before they are answered


class Drill(NamedTuple):
    """One of a player's mistakes, with their progress on it."""

    mistake_id: int
    mistake: Mistake
    played_at: float
    tries: int
    card: str | None  # the scheduler's state, as JSON; None until the drill is missed
    solution: Solution | None  # None until the engine has solved it


class NoDrill(NamedTuple):
    """Why a player has nothing to drill just now."""

    due_at: float | None  # when the next missed drill comes back, if one will
    hidden: CoachRefusal | None  # why the guard keeps one back, if it does


class Drilled(NamedTuple):
    """The outcome of answering a drill."""

    solution: Solution
    answer: Option
    due_at: float | None  # None if it does not come back


class DrillsAhead(NamedTuple):
    """Announced so that the engine solves a player's next drills while they think."""

    mistake_ids: list[int]


async def next_drill(service: Service, request: Request) -> Drill | NoDrill:
    """Choose a missed drill that is due again, or else a new one.

    In a server, drills come from that server's matches. Elsewhere they come from all matches.
    """
    drill, ahead = await service.read(_choose, request, service.now().unix)
    service.announce(DrillsAhead(ahead))
    return drill


def reopen(db: Db, request: Request, mistake_id: int, tries: int, now: float) -> Drill:
    """Load the drill that a control was made for, or refuse if it cannot be answered now."""
    drill = _unanswered(db, request.user_id, mistake_id, tries)
    guard_for(db, request, now).check(drill.mistake.situation.position)
    return drill


async def answer(
    service: Service,
    engine: Engine,
    user_id: int,
    drill: Drill,
    choice: Choice,
    acknowledge: Acknowledge,
) -> Drilled:
    """Mark an answer, and schedule the drill's return. `acknowledge` precedes any engine work."""
    solution = drill.solution or _from_report(drill.mistake, choice)
    if not solution:
        await acknowledge()
        solution = await solving.solve(service, engine, drill.mistake_id, drill.mistake, user_id)
    marked = await solving.mark(engine, solution, choice, user_id, acknowledge)
    now = service.now().unix
    due_at = await service.database.write(_schedule, user_id, drill, marked.is_right, now)
    return Drilled(solution, marked, due_at)


def _choose(db: Db, request: Request, now: float) -> tuple[Drill | NoDrill, list[int]]:
    """Return the next drill, and the IDs of the mistakes to solve ahead, starting with its own."""
    user_id, guild_id = request.user_id, request.venue.guild_id or None
    missed = drill_rows.missed(db, user_id, guild_id, _LOOKED_AT)
    waiting = [mistake_id for mistake_id, due_at in missed if due_at <= now]
    waiting += drill_rows.untried(db, user_id, guild_id, BLUNDER, _LOOKED_AT)
    guard, hidden = guard_for(db, request, now), None
    for index, mistake_id in enumerate(waiting):
        drill = _load(db, user_id, mistake_id)
        if not (hidden := guard.why_hidden(drill.mistake.situation.position)):
            return drill, waiting[index : index + _AHEAD]
    later = (due_at for _, due_at in missed if due_at > now)
    return NoDrill(next(later, None), hidden), []


def _load(db: Db, user_id: int, mistake_id: int) -> Drill:
    if not (row := drill_rows.load(db, user_id, mistake_id)):
        raise RefusedError(CoachRefusal.DRILL_GONE)
    solution = json.decode(row.solution, type=Solution) if row.solution else None
    mistake = json.decode(row.mistake, type=Mistake)
    return Drill(mistake_id, mistake, row.played_at, row.tries, row.card, solution)


def _unanswered(db: Db, user_id: int, mistake_id: int, tries: int) -> Drill:
    """Load a drill, or refuse if it has been answered again since it had this many tries."""
    if (drill := _load(db, user_id, mistake_id)).tries != tries:
        raise RefusedError(CoachRefusal.DRILL_ANSWERED)
    return drill


def _from_report(mistake: Mistake, choice: Choice) -> Solution | None:
    """Make a solution from the match's report, if the report is enough to mark this choice.

    It knows both cube actions, but only two plays: the best one and the one that was made.
    """
    if mistake.cube:
        return Solution(mistake.situation, Hint(cube=mistake.cube))
    known = (
        (mistake.best, 0, mistake.best_chances),
        (mistake.made, -mistake.loss, mistake.made_chances),
    )
    plays = tuple(
        RankedPlay(play.steps, equity, chances)
        for play, equity, chances in known
        if isinstance(play, Move) and chances
    )
    solution = Solution(mistake.situation, Hint(plays))
    return None if solution.mark(choice).loss is None else solution


def _schedule(db: Db, user_id: int, drill: Drill, right: bool, now: float) -> float | None:
    """Record an answer, and return when the drill comes back.

    A drill that is answered rightly at the first try never does, so that gives None.
    """
    _unanswered(db, user_id, drill.mistake_id, drill.tries)
    if right and not drill.card:
        drill_rows.save(db, user_id, drill.mistake_id, drill.tries + 1, None, None)
        return None
    card = Card.from_json(drill.card) if drill.card else Card(drill.mistake_id)
    rating = Rating.Good if right else Rating.Again
    card, _ = _SCHEDULER.review_card(card, rating, datetime.fromtimestamp(now, UTC))
    due_at = card.due.timestamp()
    drill_rows.save(db, user_id, drill.mistake_id, drill.tries + 1, card.to_json(), due_at)
    return due_at
