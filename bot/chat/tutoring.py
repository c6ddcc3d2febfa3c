"""A player's action in a match, with the tutor's look at it first if they have asked for that."""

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

_PROMPT_SECONDS = 1  # of the three that Discord allows, the rest are for sending a picture


async def act_or_stop(
    service: Service, engine: Engine, interaction: Interaction, intent: Intent, at: MatchStep | None
) -> MatchUpdate | None:
    """The change for the caller to show, or None if the tutor has stopped it and said why."""
    try:
        return await service.run(playing.act, request(interaction, at), tutor.watched(intent))
    except tutor.UncheckedError as unchecked:
        live, choice = unchecked.live, unchecked.choice
    looking = asyncio.create_task(
        tutor.find_blunder(service, engine, interaction.user.id, live, choice)
    )
    try:
        await asyncio.wait([looking], timeout=_PROMPT_SECONDS)
        if not looking.done():
            await keep_waiting(interaction)
        blunder = await looking
    except (EngineError, RefusedError) as error:
        await reply_privately(
            interaction,
            unchecked_message(
                language_of(interaction), live, choice, explain(language_of(interaction), error)
            ),
        )
        return None
    finally:
        looking.cancel()
    if blunder:
        await reply_privately(interaction, stopped_message(language_of(interaction), live, blunder))
        return None
    return await service.run(playing.act, request(interaction, live.at), intent)
