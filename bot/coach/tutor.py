"""The tutor, which looks at a choice before it is made in a game against the computer."""

from dataclasses import dataclass

from bot.coach.guard import guard_for
from bot.coach.marking import Solution, has_choice
from bot.coach.report import Choice, Mistake, mistakes_in
from bot.engine import BLUNDER, Engine
from bot.formats import Entry
from bot.matches import Service, intents
from bot.matches.apply import MatchChange
from bot.matches.intents import Intent
from bot.model import LiveMatch
from bot.rules import Seat, Situation
from bot.rules.actions import Action, Decision, Move
from bot.store import match_rows, verdict_rows


@dataclass(eq=False)
class UncheckedError(Exception):
    """Nothing was changed, since the tutor must see this choice first."""

    live: LiveMatch
    choice: Choice


def watched(intent: Intent) -> Intent:
    """The same intent, but raising UncheckedError for a choice that the tutor should see.

    Deciding that inside the transaction spares every other match a read of its own.
    """

    def action_for(change: MatchChange, seat: Seat) -> Action:
        live, now = change.live, change.live.match.situation
        if not (live.has_tutor(seat) and seat == now.to_act and has_choice(now)):
            return intent(change, seat)
        if now.may_double and intent in (intents.roll, intents.keep_rolling):
            raise _unchecked(change, None)
        action = intent(change, seat)
        if isinstance(action, Decision):
            live.match.after(action)  # what is illegal is refused in the usual words
            raise _unchecked(change, action)
        return action

    return action_for


def _unchecked(change: MatchChange, choice: Choice) -> UncheckedError:
    stored = match_rows.by_id(change.tx.db, change.live.id)  # the change has a new seed already
    assert stored
    return UncheckedError(stored, choice)


async def find_blunder(
    service: Service, engine: Engine, user_id: int, live: LiveMatch, choice: Choice
) -> Mistake | None:
    """Blunder or not, the decision counts in no PR: one made of the good choices would flatter."""
    now = live.match.situation
    (await service.read(guard_for, user_id)).check(now.position)
    mistake = await _mistake(engine, user_id, now, choice)
    # The commit that makes the choice takes this to the disk.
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
