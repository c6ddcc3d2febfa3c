"""The tutor, which looks at a choice before it is made in a game against the computer."""

from dataclasses import dataclass

from bot.coach.guard import guard_for
from bot.coach.marking import Solution, has_choice
from bot.coach.report import Choice, Mistake, mistakes_in
from bot.engine import BLUNDER, Engine
from bot.formats import Entry
from bot.matches import Request, Service, intents
from bot.matches.change import MatchChange
from bot.matches.intents import Intent
from bot.model import LiveMatch
from bot.rules import Seat, Situation
from bot.rules.actions import Action, Decision, Move
from bot.store import match_rows, verdict_rows


@dataclass(eq=False)
class UncheckedError(Exception):
    """The tutor must check this choice before it is made. Nothing was changed."""

    live: LiveMatch
    choice: Choice


def watched(intent: Intent) -> Intent:
    """Wrap an intent so that it raises UncheckedError for a choice that the tutor should see.

    This is decided inside the action's transaction, so a match with no tutor needs no extra read.
    """

    def action_for(change: MatchChange, seat: Seat) -> Action:
        live, now = change.live, change.live.match.situation
        if not (live.has_tutor(seat) and seat == now.to_act and has_choice(now)):
            return intent(change, seat)
        if now.may_double and intent in (intents.roll, intents.keep_rolling):
            raise _unchecked(change, None)
        action = intent(change, seat)
        if isinstance(action, Decision):
            live.match.after(action)  # raises the usual error if the action is illegal
            raise _unchecked(change, action)
        return action

    return action_for


def _unchecked(change: MatchChange, choice: Choice) -> UncheckedError:
    # The match is read afresh, because the change's copy has a new dice seed that is not saved.
    stored = match_rows.by_id(change.tx.db, change.live.id)
    assert stored
    return UncheckedError(stored, choice)


async def find_blunder(
    service: Service, engine: Engine, request: Request, live: LiveMatch, choice: Choice
) -> Mistake | None:
    """Have the engine judge a choice, and return the mistake if it is a blunder.

    Either way the decision is left out of the player's PR. A PR made only of the choices that the
    tutor let through would be too good.
    """
    now = live.match.situation
    (await service.read(guard_for, request, service.now().unix)).check(now.position)
    mistake = await _mistake(engine, request.user_id, now, choice)
    # This need not wait for the disk: the commit that makes the choice does that for both.
    await service.database.write_unsynced(verdict_rows.mark_helped, live.id, live.step, now)
    return mistake if mistake and mistake.loss >= BLUNDER else None


async def _mistake(engine: Engine, user_id: int, now: Situation, choice: Choice) -> Mistake | None:
    if isinstance(choice, Move):
        entry = Entry(now, choice)
        found = mistakes_in(entry, await engine.judge(entry, user=user_id))
        return next((mistake for mistake in found if mistake.made == choice), None)
    solution = Solution(now, await engine.hint(now, user_id))
    loss, best = solution.mark(choice).loss or 0, solution.options[0].choice
    return Mistake(0, 0, now, loss, choice, best, cube=solution.hint.cube)
