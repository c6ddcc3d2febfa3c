"""Sharing out slow work, so that no one user can hold up the rest."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from bot.matches.refused import RefusedError

Work = Literal["hint", "report", "upload", "replay"]


@dataclass(eq=False)
class StillWorkingError(RefusedError):
    """This user's last request of the same kind is not finished."""

    work: Work


@dataclass(eq=False)
class QueueFullError(RefusedError):
    """Too many other users are waiting for this kind of work."""

    work: Work


class Admission:
    """Lets in one job for each user, runs a few at once, and keeps a short queue behind them."""

    def __init__(self, work: Work, running: int, waiting: int) -> None:
        self._work: Work = work
        self._running = asyncio.Semaphore(running)
        self._most = running + waiting
        self._users: set[int] = set()

    @contextmanager
    def admit(self, user_id: int) -> Iterator[asyncio.Semaphore]:
        """Hold a place for the user's job, or refuse at once. Yields the semaphore to wait on."""
        if user_id in self._users:
            raise StillWorkingError(self._work)
        if len(self._users) >= self._most:
            raise QueueFullError(self._work)
        self._users.add(user_id)
        try:
            yield self._running
        finally:
            self._users.remove(user_id)
