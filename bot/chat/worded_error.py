"""The refusal that `chat` and the cogs raise."""

from dataclasses import dataclass

from bot.matches import RefusedError


@dataclass(eq=False)
class WordedError(RefusedError):
    """A refusal from code that knows the reader's language, and so has already put it in words."""

    words: str
