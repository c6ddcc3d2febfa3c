"""A message ready to go, and the ways of answering an interaction with one."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from io import BytesIO
from typing import Any, NamedTuple

import aiohttp
import discord

from bot.ui.controls import Row, view

# discord.py lets a reset connection or a timeout through as it is.
DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


class Attachment(NamedTuple):
    filename: str
    make: Callable[[], Awaitable[bytes]]
    description: str | None


def attach(filename: str, make: Callable[[], bytes], description: str | None = None) -> Attachment:
    """A file that is made on a thread, as its message is sent."""
    return Attachment(filename, partial(asyncio.to_thread, make), description)


class Message(NamedTuple):
    text: str
    rows: Sequence[Row] = ()
    attachment: Attachment | None = None
    pings: Sequence[int] = ()  # the only users whom a mention notifies

    async def fields(self, files: str = "files") -> dict[str, Any]:
        """discord.py's arguments, which call the files "attachments" in an edit."""
        attached = []
        if made := self.attachment:
            data = BytesIO(await made.make())
            attached.append(discord.File(data, made.filename, description=made.description))
        users = [discord.Object(user_id) for user_id in self.pings]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users or False)
        return {
            "content": self.text,
            "view": view(self.rows),
            "allowed_mentions": mentions,
            files: attached,
        }


async def reply(interaction: discord.Interaction, message: Message, *, private: bool) -> int:
    """Answer with a new message, or fill in the answer that was deferred. Returns its ID."""
    if interaction.response.type is discord.InteractionResponseType.deferred_channel_message:
        fields = await message.fields("attachments")
        return (await interaction.edit_original_response(**fields)).id
    fields = await message.fields()
    if interaction.response.is_done():
        return (await interaction.followup.send(**fields, ephemeral=private, wait=True)).id
    return (await interaction.response.send_message(**fields, ephemeral=private)).message_id or 0


async def whisper(interaction: discord.Interaction, message: Message | str) -> None:
    await reply(
        interaction, Message(message) if isinstance(message, str) else message, private=True
    )


async def update(interaction: discord.Interaction, message: Message) -> int:
    """Answer a click by editing the message that it was on. Returns that message's ID."""
    assert interaction.message
    await interaction.response.edit_message(**await message.fields("attachments"))
    return interaction.message.id
