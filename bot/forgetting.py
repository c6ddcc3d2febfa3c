"""Erasing a player who asks, from every part of the bot in one transaction."""

from typing import NamedTuple

from bot.coach import puzzles
from bot.matches import RefusedError, Service, Transaction, challenging
from bot.matches.change import MatchChange
from bot.matches.refused import MatchRefusal
from bot.model import ERASED, HOUR
from bot.rules.actions import Forfeit
from bot.store import challenge_rows, erasure, match_rows
from bot.store.erasure import Sanctions
from bot.tournaments import entering


class PlayerErased(NamedTuple):
    """Announced so that the last traces of this user are cleared from the disk."""

    user_id: int


class UnwarnedError(Exception):
    """Erasing is refused, since the user's warning is no longer true."""


class Forgetting:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._erased_at: dict[int, float] = {}  # by user, for an hour; never on disk

    async def forget(self, user_id: int, warned_at: int, warned_of: Sanctions) -> None:
        """Erase a user.

        `warned_at` is the ID of the interaction that said what they forfeit, and `warned_of` is
        what it said would stand.
        """
        # Erasing also resets a user's limits on challenges, so it is allowed only once an hour.
        now = self._service.now().unix
        self._erased_at = {user: at for user, at in self._erased_at.items() if now < at + HOUR}
        if user_id in self._erased_at:
            raise RefusedError(MatchRefusal.JUST_ERASED)
        await self._service.run(_forget, user_id, warned_at, warned_of)
        self._erased_at[user_id] = now


def _forget(tx: Transaction, user_id: int, warned_at: int, warned_of: Sanctions) -> None:
    """Forfeit a user's matches, withdraw their challenges, and erase all that names them."""
    if erasure.sanctions(tx.db, user_id) != warned_of:
        raise UnwarnedError
    for live in match_rows.open_for(tx.db, user_id):
        if live.id > warned_at:  # Discord's IDs grow with time
            raise UnwarnedError
        change = MatchChange(tx, live)
        change.apply(Forfeit(live.side_of(user_id), "left"))
        change.save()
    for challenge in challenge_rows.naming(tx.db, user_id):
        if challenge.is_from(user_id):
            challenge.challenger = ERASED
        else:
            challenge.opponent = ERASED
        if challenge.status in ("open", "held"):
            challenging.close(tx, challenge, "withdrawn")
        else:
            challenging.save(tx, challenge)
    entering.forget(tx, user_id)
    puzzles.forget(tx, user_id)
    erasure.erase_player(tx.db, user_id)
    tx.announce(PlayerErased(user_id))
