"""The one place where a failure becomes a private answer."""

import logging
import secrets
from contextlib import suppress

import discord
from discord import app_commands

from bot.chat import text
from bot.chat.failures import DISCORD_FAILURES, for_log
from bot.chat.message import Message
from bot.chat.messages.matches.challenge_message import busy_message
from bot.chat.replies import reply_privately
from bot.engine import EngineError
from bot.formats import FormatError
from bot.matches import RefusedError, refused
from bot.rules import RuleError
from bot.store import StorageError

log = logging.getLogger(__name__)


async def answer_error(interaction: discord.Interaction, error: Exception) -> None:
    message = _explain(error)
    with suppress(*DISCORD_FAILURES):  # an interaction that has expired cannot be answered
        await reply_privately(interaction, message)


def _explain(error: Exception) -> Message | str:
    if isinstance(error, RefusedError):
        return _refusal(error)
    if isinstance(error, RuleError | FormatError | EngineError):
        return str(error)
    if isinstance(error, StorageError):
        log.warning("The database refused a request: %s", error)
        return (
            "I could not reach my records, so **that was not done** and nothing has changed."
            " Try again in a moment, and tell whoever hosts me if it goes on."
        )
    if isinstance(error, DISCORD_FAILURES):
        log.warning("Discord did not take an answer: %s", for_log(error))
        return "Discord did not take my answer. Please try again."
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return "That command has changed. Restart Discord to fetch the new one."
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return (
        "Something went wrong on my side. `/board` shows how your game stands."
        f" Whoever hosts me can find it in the log under `{reference}`."
    )


def _refusal(error: RefusedError) -> Message | str:
    match error:
        case refused.BusyError(live):
            return busy_message(live)
        case refused.WrongChannelError(allowed):
            return f"This server plays backgammon only in {text.channels(allowed)}."
        case refused.NotYourChallengeError(challenge) if challenge.opponent:
            return f"That challenge is for {text.mention(challenge.opponent)}."
        case refused.NotYourChallengeError():
            return "That challenge is open to anyone, so there is no need to decline it."
        case refused.ElsewhereError(live) if live.set_aside:
            return "That game was set aside for a match between people. `/resume` brings it back."
        case refused.ElsewhereError(live):
            first, second = map(text.bold, live.names)
            return f"The match between {first} and {second} is in <#{live.venue.channel_id}>."
        case refused.StaleError(update) if update.live.match.over:
            return "That match is over."
        case refused.StaleError():
            return "That button is from an earlier turn. Use the newest board, or ask again."
        case refused.StillInTimeError(name, None):
            return f"{text.bold(name)} still has time: it runs once `/board` is used."
        case refused.StillInTimeError(name, float(until)):
            return f"{text.bold(name)} still has time: it runs out {text.when(until)}."
    return str(error)
