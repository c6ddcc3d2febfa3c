"""The base of every job."""

from typing import Protocol

from bot.app import App


class Timer(Protocol):
    """An Alarm or a Scheduler, which a job wakes at its start and closes at its end."""

    def wake(self) -> None: ...

    async def close(self) -> None: ...


class Job:
    """A job does work that no command or click asks for, such as sending reminders.

    A job finds its work in the database, and an announcement only wakes it sooner. So whatever a
    crash cuts short is found again at the next start.
    """

    def __init__(self, app: App, *timers: Timer) -> None:
        self.app, self.service = app, app.service
        self._timers = timers

    def start(self) -> None:
        """Look for work now. This is called whenever the bot has logged in."""
        for timer in self._timers:
            timer.wake()

    async def close(self) -> None:
        for timer in self._timers:
            await timer.close()
