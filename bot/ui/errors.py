"""The one place where a failure becomes a private answer."""

import logging
import secrets
from contextlib import suppress

import discord
from discord import app_commands

from bot.engine import EngineError
from bot.formats import FormatError
from bot.rules import RuleError
from bot.store import StorageError
from bot.tables import BusyError, RefusedError
from bot.ui import challenge
from bot.ui.message import DISCORD_FAILURES, Message, whisper

log = logging.getLogger(__name__)


async def answer_error(interaction: discord.Interaction, error: Exception) -> None:
    message = _explain(error)
    with suppress(*DISCORD_FAILURES):  # an interaction that has expired cannot be answered
        await whisper(interaction, message)


def _explain(error: Exception) -> Message | str:
    if isinstance(error, BusyError):
        return challenge.busy(error.table)
    if isinstance(error, RefusedError | RuleError | FormatError | EngineError):
        return str(error)
    if isinstance(error, StorageError):
        log.warning("The database refused a request: %s", error)
        return (
            "I could not reach my records, so **that was not done** and nothing has changed."
            " Try again in a moment, and tell whoever hosts me if it goes on."
        )
    if isinstance(error, DISCORD_FAILURES):
        log.warning("Discord did not take an answer: %s", failure(error))
        return "Discord did not take my answer. Please try again."
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return "That command has changed. Restart Discord to fetch the new one."
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return (
        "Something went wrong on my side. `/board` shows how your game stands."
        f" Whoever hosts me can find it in the log under `{reference}`."
    )


def failure(error: Exception) -> str:
    """For the log. aiohttp's own words can hold the address, which holds an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
