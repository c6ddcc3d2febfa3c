"""Why the engine will not look at a situation or an entry. Each error words its own facts."""

from bot.engine.engine_errors import EngineError
from bot.language import Language
from bot.rules import RuleError


class UnknownRulesError(EngineError):
    """The engine was not made for this ruleset, and would advise as if it were standard."""

    def explain(self, lang: Language) -> str:
        return lang.say("The engine does not know the rules of this variant.")


class ImpossibleSituationError(EngineError):
    """No game could reach this situation. `error` says why."""

    def __init__(self, error: RuleError, /) -> None:
        self.error = error

    def explain(self, lang: Language) -> str:
        return self.error.explain(lang)


class MatchTooLongError(EngineError):
    """The match is to more points than the engine's match equity table has."""

    def __init__(self, length: int, limit: int, /) -> None:
        self.length = length
        self.limit = limit

    def explain(self, lang: Language) -> str:
        return lang.plural(
            "The engine knows matches of up to {count} point, and this one is to {length}.",
            "The engine knows matches of up to {count} points, and this one is to {length}.",
            self.limit,
            length=self.length,
        )


class GameOverError(EngineError):
    """One side has borne off, so there is nothing left to decide."""

    def explain(self, lang: Language) -> str:
        return lang.say("That game is over: one side has borne off every checker.")


class MistimedActionError(EngineError):
    """An entry has a play without dice, or a cube action with them."""

    def explain(self, lang: Language) -> str:
        return lang.say("A play needs a roll, and a cube action comes before one.")


class IllegalEntryError(EngineError):
    """An entry's play breaks the rules, and is not marked as a flaw. `error` says how."""

    def __init__(self, error: RuleError, /) -> None:
        self.error = error

    def explain(self, lang: Language) -> str:
        return " ".join([lang.say("That play cannot be judged."), self.error.explain(lang)])
