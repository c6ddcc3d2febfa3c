"""The one error that the formats raise. It holds facts, which `error_words` puts into sentences."""

import re
from typing import Any

from bot.formats import error_words
from bot.formats.causes import Cause
from bot.language import ENGLISH, Language


class FormatError(ValueError):
    """An ID or a file cannot be read or written. `str(error)` says why, in English."""

    def __init__(self, cause: Cause, /, **facts: Any) -> None:
        self.cause = cause
        self.facts = facts

    def explain(self, lang: Language) -> str:
        """Say what is wrong, to whoever supplied the ID or the file."""
        return error_words.explain(lang, self.cause, self.facts)

    def __str__(self) -> str:
        return self.explain(ENGLISH)


def safe_to_show(text: str) -> str:
    """Cut a file's own words down to what an error may quote, with no markup, mention or link."""
    return re.sub(r"[^A-Za-z0-9 :+-]", "?", text[:30])
