"""Making a player's action in a match, after the tutor has checked it if they have the tutor on."""

import asyncio

from discord import Interaction

from bot.chat.error_replies import explain
from bot.chat.languages import language_of
from bot.chat.messages.practice.tutor_message import stopped_message, unchecked_message
from bot.chat.replies import keep_waiting, reply_privately
from bot.chat.venues import request
from bot.coach import tutor
from bot.engine import Engine, EngineError
from bot.matches import RefusedError, Service, playing
from bot.matches.intents import Intent
from bot.model import MatchStep, MatchUpdate

# How long the engine may take before the reply is deferred. Discord allows three seconds, and the
# rest are for sending a picture.
_PROMPT_SECONDS = 1


async def act_or_stop(
    service: Service, engine: Engine, interaction: Interaction, intent: Intent, at: MatchStep | None
) -> MatchUpdate | None:
    """Make the action, and return the update for the caller to show.

    If the tutor stops the action, this answers the interaction with the reason and returns None.
    """
    try:
        return await service.run(playing.act, request(interaction, at), tutor.watched(intent))
    except tutor.UncheckedError as unchecked:
        live, choice = unchecked.live, unchecked.choice
    lang = language_of(interaction)
    looking = asyncio.create_task(
        tutor.find_blunder(service, engine, request(interaction), live, choice)
    )
    try:
        await asyncio.wait([looking], timeout=_PROMPT_SECONDS)
        if not looking.done():
            await keep_waiting(interaction)
        blunder = await looking
    except (EngineError, RefusedError) as error:
        why = explain(lang, error)
        await reply_privately(interaction, unchecked_message(lang, live, choice, why))
        return None
    finally:
        looking.cancel()
    if blunder:
        await reply_privately(interaction, stopped_message(lang, live, blunder))
        return None
    return await service.run(playing.act, request(interaction, live.at), intent)
