"""The base of every job."""

from typing import Protocol

from bot.app import App


class Timer(Protocol):
    def wake(self) -> None: ...

    async def close(self) -> None: ...


class Job:
    """What is due is in the database, so whatever a stop cuts short is found again at the start."""

    def __init__(self, app: App, *timers: Timer) -> None:
        self.app, self.service = app, app.service
        self._timers = timers

    def start(self) -> None:
        """Called whenever the bot has logged in."""
        for timer in self._timers:
            timer.wake()

    async def close(self) -> None:
        for timer in self._timers:
            await timer.close()
