"""The ways of answering an interaction. Each returns the ID of the message that it showed."""

import asyncio
from contextlib import suppress

import discord
from discord import Interaction, InteractionResponseType

from bot.chat.failures import DISCORD_FAILURES, REQUEST_SECONDS
from bot.chat.languages import language_of
from bot.chat.message import Message

# Discord waits three seconds for an answer. An upload that has not arrived by this time gives way
# to a bare acknowledgement, and is then sent again.
_UPLOAD_SECONDS = 2
_ALREADY_ANSWERED = 40060


def record_arrival(interaction: Interaction) -> None:
    """Note when an interaction came, since its time to be answered runs from then."""
    interaction.extras["arrived"] = asyncio.get_running_loop().time()


def follow_ups_sent(interaction: Interaction) -> int:
    return int(interaction.extras.get("follow_ups", 0))


async def reply(interaction: Interaction, message: Message, *, private: bool) -> int:
    """Answer with a new message, or fill in the answer that was deferred."""
    response = interaction.response
    if response.type is InteractionResponseType.deferred_channel_message:
        return await _edit_answer(interaction, message)
    if response.is_done():
        return await follow_up(interaction, message, private=private)
    with suppress(TimeoutError):
        async with _time_to_answer(interaction, message):
            sent = await response.send_message(**await message.fields(), ephemeral=private)
            return sent.message_id or 0
    acknowledged = await _acknowledge(interaction, message, private)
    if not acknowledged and (message_id := await _arrived_as(interaction, message)):
        return message_id
    if interaction.message or message.pings:
        return await follow_up(interaction, message, private=private)
    return await _edit_answer(interaction, message)


async def reply_once(interaction: Interaction, message: Message) -> int:
    """Reply publicly, and raise only if the reply did not arrive.

    A reply has no nonce, so after a failure Discord is asked whether it has the message.
    """
    try:
        return await reply(interaction, message, private=False)
    except DISCORD_FAILURES as error:
        if not isinstance(error, discord.NotFound) and not interaction.response.is_done():
            with suppress(*DISCORD_FAILURES):
                if message_id := await _arrived_as(interaction, message):
                    return message_id
        raise


async def reply_privately(interaction: Interaction, message: Message | str) -> int:
    message = Message(message) if isinstance(message, str) else message
    return await reply(interaction, message, private=True)


async def follow_up(interaction: Interaction, message: Message, *, private: bool = False) -> int:
    """Send a further message, once the interaction has been answered."""
    interaction.extras["follow_ups"] = follow_ups_sent(interaction) + 1
    fields = await message.fields()
    async with asyncio.timeout(REQUEST_SECONDS):
        return (await interaction.followup.send(**fields, ephemeral=private, wait=True)).id


async def edit_clicked(interaction: Interaction, message: Message) -> int:
    """Answer a click by editing the message that it was on."""
    assert interaction.message
    if not interaction.response.is_done():
        with suppress(TimeoutError):
            async with _time_to_answer(interaction, message):
                await interaction.response.edit_message(**await message.fields("attachments"))
                return interaction.message.id
        await _acknowledge(interaction, message, private=False)
    return await _edit_answer(interaction, message)


async def _arrived_as(interaction: Interaction, message: Message) -> int | None:
    """Fetch the interaction's answer, and return its ID if it is this message.

    It could instead be an acknowledgement, or the message that was clicked.
    """
    async with asyncio.timeout(REQUEST_SECONDS):
        answer = await interaction.original_response()
    acknowledgements = ("", _on_its_way(interaction))
    whole = answer.attachments if message.attachment else answer.content not in acknowledgements
    return answer.id if whole and answer.id > interaction.id else None


async def keep_waiting(interaction: Interaction) -> None:
    """Keep an interaction alive while the engine works, without fixing who will see its answer."""
    if interaction.response.is_done():
        return
    if interaction.message:
        await interaction.response.defer()
    else:  # a command can be deferred only as public or as private
        lang = language_of(interaction)
        await reply_privately(interaction, lang.say("One moment: I am looking at that."))


def _time_to_answer(interaction: Interaction, message: Message) -> asyncio.Timeout:
    if message.attachment and (arrived := interaction.extras.get("arrived")):
        return asyncio.timeout_at(arrived + _UPLOAD_SECONDS)
    return asyncio.timeout(REQUEST_SECONDS)


async def _acknowledge(interaction: Interaction, message: Message, private: bool) -> bool:
    """Tell Discord that the answer will follow.

    Return False if it has an answer already: the slow one, or a retry of this one.
    """
    response = interaction.response
    try:
        async with asyncio.timeout(REQUEST_SECONDS):
            if interaction.message:
                await response.defer()
            elif message.pings:  # filling in a deferred answer notifies nobody
                await response.send_message(_on_its_way(interaction), ephemeral=True)
            else:
                await response.defer(ephemeral=private, thinking=True)
    except discord.HTTPException as error:
        if error.code != _ALREADY_ANSWERED:
            raise
        return False
    return True


def _on_its_way(interaction: Interaction) -> str:
    """Word the acknowledgement. `_arrived_as` knows it by these words, so both must ask here."""
    return language_of(interaction).say("Done. My answer is on its way.")


async def _edit_answer(interaction: Interaction, message: Message) -> int:
    fields = await message.fields("attachments")
    async with asyncio.timeout(REQUEST_SECONDS):
        return (await interaction.edit_original_response(**fields)).id
