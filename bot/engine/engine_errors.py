"""Why the engine gave no answer. Every message is written for the player who asked."""

from bot.language import Language


class EngineError(Exception):
    """The engine cannot answer this."""

    def explain(self, lang: Language) -> str:
        return str(self)


class EngineMissingError(EngineError):
    """bgsage is not installed, is turned off, or does not run on this machine."""

    def __init__(self) -> None:
        super().__init__(
            "The computer player and analysis are not enabled on this bot. Its host can run "
            '`pip install ".[engine]"` in the bot\'s folder and restart it, with '
            "`BACKGAMMON_ENGINE_WORKERS` not set to 0. If it is installed, the bot's log says "
            "why it does not run."
        )


class EngineBusyError(EngineError):
    """Too much is waiting. Asking again later may work."""


class EngineFailedError(EngineError):
    """A worker crashed, hung or was stopped. The next job gets a new one."""


class EngineCrashedError(EngineFailedError):
    """A worker ended by itself. `status` is its exit status, or None if it never started."""

    def __init__(self, status: int | None) -> None:
        super().__init__("The engine stopped unexpectedly. Please try again.")
        self.status = status
