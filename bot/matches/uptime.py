"""The clock that time limits run on. It stops during an outage, so that costs nobody time."""

import time
from collections.abc import Callable
from math import inf

from bot.model import Moment

_LONGEST_PAUSE = 15  # seconds: an event loop is never this far behind unless it was not running


class Uptime:
    def __init__(self, unix_time: Callable[[], float]) -> None:
        self._unix_time = unix_time
        self._reading, self._since = 0.0, 0.0
        self._earliest = -inf
        self._awake: tuple[float, float] | None = None
        self.connected = False  # to Discord, on every shard
        self.stopped: Moment | None = Moment(0, unix_time())  # since when; None while it runs

    def now(self) -> Moment:
        if self.stopped:
            return Moment(self.stopped.uptime, self._unix_time())
        return Moment(self._reading + time.monotonic() - self._since, self._unix_time())

    def stop(self, seconds_ago: float = 0, unix_seconds_ago: float | None = None) -> None:
        """Stop the clock as of `seconds_ago`, but never set it back before its previous stop."""
        if not self.stopped:
            uptime, unix = self.now()
            self._earliest = max(self._earliest, uptime - seconds_ago)
            self.stopped = Moment(self._earliest, unix - (unix_seconds_ago or seconds_ago))

    def start(self) -> None:
        if self.stopped:
            self._reading, self._since, self.stopped = self.stopped.uptime, time.monotonic(), None

    def record_awake(self) -> None:
        """Record that the process is running. `check_pause` needs this every second or so."""
        self._awake = time.monotonic(), self._unix_time()

    def check_pause(self) -> bool:
        """Return whether the process was paused since `record_awake`, and if so stop as of then."""
        if self._awake:
            # The monotonic clock runs in a stopped process, but not in a suspended machine.
            counted, passed = time.monotonic() - self._awake[0], self._unix_time() - self._awake[1]
            if max(counted, passed) > _LONGEST_PAUSE:
                self.stop(counted, max(counted, passed))
                self.record_awake()
                return True
        return False
