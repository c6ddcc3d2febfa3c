"""The one error that reading raises."""

from bot.language import Language


class FormatError(ValueError):
    """The text or file cannot be read. The message names the cause, for whoever supplied it."""

    def explain(self, lang: Language) -> str:
        return str(self)
