"""Why the engine gave no answer. Every message is written for the player who asked."""


class EngineError(Exception):
    """The engine cannot answer this."""


class EngineMissingError(EngineError):
    """bgsage is not installed."""

    def __init__(self) -> None:
        super().__init__(
            "The computer player and analysis are not enabled on this bot. Its host can run "
            '`pip install ".[engine]"` in the bot\'s folder and restart it, with '
            "`BACKGAMMON_ENGINE_WORKERS` not set to 0."
        )


class EngineBusyError(EngineError):
    """Too much is waiting, in all or for this user. Asking again later may work."""


class EngineFailedError(EngineError):
    """A worker crashed or hung. The next job gets a new one."""
