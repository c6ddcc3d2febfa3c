"""The ways in which a request to Discord fails."""

import aiohttp
import discord

# discord.py lets a reset connection or a timeout through as it is.
DISCORD_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
REQUEST_SECONDS = 15  # left alone, a request that hangs would wait five minutes


def is_final(error: Exception) -> bool:
    """Whether Discord would refuse the same request again. A 400 is a locked thread or AutoMod."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 403, 404)


def for_log(error: Exception) -> str:
    """Describe a failure in a way that is safe to log.

    aiohttp's own message can hold the URL, which holds an interaction's token.
    """
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
