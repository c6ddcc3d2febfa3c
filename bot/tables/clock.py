"""The clock that time limits run on. It stops while the bot is away, so nobody loses by that."""

import time
from math import inf

AT_ONCE = -inf  # earlier than any reading, even of a new clock that has been set back


class Clock:
    def __init__(self) -> None:
        self._reading = 0.0
        self._since: float | None = None
        self._set_back_to = -inf

    @property
    def running(self) -> bool:
        return self._since is not None

    def now(self) -> float:
        return self._reading + (0 if self._since is None else time.monotonic() - self._since)

    def set(self, reading: float) -> None:
        """Stop at this reading."""
        self._reading, self._since = reading, None

    def set_back(self, seconds: float) -> None:
        """Stop, as if that long ago, but never give back the same stretch of time twice."""
        self._set_back_to = max(self._set_back_to, self.now() - seconds)
        self.set(self._set_back_to)

    def start(self) -> None:
        self._reading, self._since = self.now(), time.monotonic()
