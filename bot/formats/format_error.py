"""The one error that reading raises."""


class FormatError(ValueError):
    """The text or file cannot be read. The message names the cause, for whoever supplied it."""
