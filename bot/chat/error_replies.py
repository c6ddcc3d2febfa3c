"""The one place where a failure becomes a private answer."""

import logging
import secrets
from contextlib import suppress

import discord
from discord import app_commands

from bot.chat import refusals, text
from bot.chat.failures import DISCORD_FAILURES, for_log
from bot.chat.languages import language_of
from bot.chat.replies import reply_privately
from bot.engine import EngineError
from bot.formats import FormatError
from bot.language import Language
from bot.matches import RefusedError
from bot.rules import RuleError
from bot.store import StorageError

log = logging.getLogger(__name__)


async def answer_error(interaction: discord.Interaction, error: Exception) -> None:
    message = explain(language_of(interaction), error)
    with suppress(*DISCORD_FAILURES):  # an interaction that has expired cannot be answered
        await reply_privately(interaction, message)


def explain(lang: Language, error: Exception) -> str:
    """Word an error for the user who met it, and log it if the fault was not theirs."""
    if isinstance(error, RefusedError):
        return refusals.explain(lang, error)
    if isinstance(error, RuleError | FormatError | EngineError):
        return error.explain(lang)
    if isinstance(error, StorageError):
        log.warning("The database refused a request: %s", error)
        return lang.say(
            "I could not reach my records, so **that was not done** and nothing has changed."
            " Try again in a moment, and tell whoever hosts me if it goes on."
        )
    if isinstance(error, discord.RateLimited):
        return lang.say("Discord has told me to wait. Try again {when}.", when=end_of_wait(error))
    if isinstance(error, DISCORD_FAILURES):
        log.warning("A request to Discord failed: %s", for_log(error))
        return discord_trouble(lang)
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return lang.say("That command has changed. Restart Discord to fetch the new one.")
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return lang.say(
        "Something went wrong on my side. `/board` shows how your game stands."
        " Whoever hosts me can find it in the log under `{reference}`.",
        reference=reference,
    )


def discord_trouble(lang: Language) -> str:
    return lang.say("I could not get through to Discord. Please try again in a moment.")


def end_of_wait(error: discord.RateLimited) -> str:
    return text.when(discord.utils.utcnow().timestamp() + error.retry_after)
