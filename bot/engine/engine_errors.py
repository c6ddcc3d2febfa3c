"""Why the engine gave no answer. Each error holds its facts, and `explain` words them."""

from bot.language import ENGLISH, Language


class EngineError(Exception):
    """The engine cannot answer this."""

    def explain(self, lang: Language) -> str:
        """Say what went wrong, in whole sentences, to the player who asked."""
        raise NotImplementedError

    def __str__(self) -> str:
        return self.explain(ENGLISH)


class EngineMissingError(EngineError):
    """bgsage is not installed, is turned off, or does not run on this machine."""

    def explain(self, lang: Language) -> str:
        return lang.say(
            "The computer player and analysis are not enabled on this bot. Its host can run "
            "`{command}` in the bot's folder and restart it, with `{setting}` not set to 0. "
            "If it is installed, the bot's log says why it does not run.",
            command='pip install ".[engine]"',
            setting="BACKGAMMON_ENGINE_WORKERS",
        )


class EngineBusyError(EngineError):
    """Too many jobs are waiting. Asking again later may work."""

    def explain(self, lang: Language) -> str:
        return lang.say("The engine has too much to do just now. Try again in a minute.")


class NothingToDecideError(EngineError):
    """The computer was asked for its action when it has none to take."""

    def explain(self, lang: Language) -> str:
        return lang.say("It is not the computer's turn.")


class TooManyEntriesError(EngineError):
    """A match is too long to analyse."""

    def __init__(self, entries: int, most: int) -> None:
        self.entries = entries
        self.most = most

    def explain(self, lang: Language) -> str:
        return lang.plural(
            "That match has {count:,} play or cube action, "
            "and the most that can be analysed is {most:,}.",
            "That match has {count:,} plays and cube actions, "
            "and the most that can be analysed is {most:,}.",
            self.entries,
            most=self.most,
        )


class EngineFailedError(EngineError):
    """A worker crashed, hung or was stopped. The next job gets a new one."""


class EngineCrashedError(EngineFailedError):
    """A worker ended by itself, or its job raised an unforeseen error. `fault` says which."""

    def __init__(self, fault: Exception) -> None:
        self.fault = fault

    def explain(self, lang: Language) -> str:
        return lang.say("The engine stopped unexpectedly. Please try again.")


class EngineHungError(EngineFailedError):
    """A worker took too long over one job, and was stopped."""

    def explain(self, lang: Language) -> str:
        return lang.say("The engine took too long. Please try again.")


class EngineClosedError(EngineFailedError):
    """The workers have been stopped for good."""

    def explain(self, lang: Language) -> str:
        return lang.say("The bot is shutting down. Try again shortly.")
