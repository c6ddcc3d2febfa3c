"""Hints: who may have one, and what having it changes."""

from collections.abc import Awaitable, Callable

from bot.coach.guard import guard_for
from bot.coach.refused import CoachRefusal
from bot.engine import Engine, EngineMissingError, Hint
from bot.matches import RefusedError, Request, Service, lookup
from bot.matches.admission import Admission
from bot.model import LiveMatch
from bot.rules import Situation
from bot.store import Db, verdict_rows

Acknowledge = Callable[[], Awaitable[object]]  # tells the user to wait, before the slow work
Tell = Callable[[LiveMatch], Awaitable[None]]  # tells a match's opponent of a hint, or raises


class Advice:
    """Gives hints, to one request of each user at a time."""

    def __init__(self, service: Service, engine: Engine) -> None:
        self._service, self._engine = service, engine
        self._admission = Admission("hint", running=8, waiting=56)

    async def own_turn(self, request: Request) -> LiveMatch:
        """Find the caller's match in this channel. Refuses unless they may have a hint now."""
        live, seat = await self._service.read(lookup.seated, request)
        if live.terms.rated:
            raise RefusedError(CoachRefusal.HINT_IN_RATED_MATCH)
        if seat != live.match.situation.to_act:
            raise RefusedError(CoachRefusal.HINT_OUT_OF_TURN)
        return live

    async def give(
        self,
        request: Request,
        situation: Situation,
        acknowledge: Acknowledge,
        tell: Tell | None = None,
    ) -> Hint:
        """Give advice on any position that the guard allows.

        If it helps with a decision in one of the user's matches, that decision counts in no PR.
        Each opponent is told first, so advice that fails there changes nothing.
        """
        if not self._engine.available:
            raise EngineMissingError
        user_id = request.user_id
        guard = await self._service.read(guard_for, request, self._service.now().unix)
        guard.check(situation.position)
        with self._admission.admit(user_id) as turn:
            await acknowledge()
            async with turn:
                hint = await self._engine.hint(situation, user_id)
        helped = guard.helped_by(situation.position)
        for live in helped:
            if tell and live.computer is None:
                await tell(live)
        if helped:
            await self._service.database.write(_mark_helped, helped, user_id)
        return hint


def _mark_helped(db: Db, helped: list[LiveMatch], user_id: int) -> None:
    for live in helped:
        if live.seat_of(user_id) == live.match.situation.to_act:
            verdict_rows.mark_helped(db, live.id, live.step, live.match.situation)
