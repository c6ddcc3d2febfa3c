"""Sharing out slow work, so that no one user can hold up the rest."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from bot.matches.refused import RefusedError


class Admission:
    """One job for each user, a few running at once, and a short queue behind them."""

    def __init__(self, job: str, running: int, waiting: int) -> None:
        self._job = job
        self._running = asyncio.Semaphore(running)
        self._most = running + waiting
        self._users: set[int] = set()

    @contextmanager
    def admit(self, user_id: int) -> Iterator[asyncio.Semaphore]:
        """Refuse at once, or give the semaphore to wait on after acknowledging the user."""
        if user_id in self._users:
            raise RefusedError(f"I am still making your last {self._job}. Wait for that one.")
        if len(self._users) >= self._most:
            raise RefusedError(f"Too many people are waiting for a {self._job}. Try again shortly.")
        self._users.add(user_id)
        try:
            yield self._running
        finally:
            self._users.remove(user_id)
