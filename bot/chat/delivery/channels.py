"""Posting and editing unasked: in the channel or, where the bot cannot, through an interaction."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, Literal

import discord
from discord import Interaction

from bot.chat.failures import REQUEST_SECONDS, is_final
from bot.chat.message import Message
from bot.chat.replies import follow_up, follow_ups_sent
from bot.language import Language
from bot.model import MINUTE, Venue

MOST_FOLLOW_UPS = 5  # for one interaction, where the bot is not a member
Show = Callable[[Interaction, Message], Awaitable[int]]  # answers, and returns the message's ID

_Use = Literal["channel", "posted", "clicked"]  # how an interaction is tied to an ID

_TOKEN_SECONDS = 14 * MINUTE  # Discord allows fifteen
_THREAD_EXISTS = 160004
_BLOCKED_TITLE = 200001


class UnreachableError(OSError):
    """There is no way to this channel just now, so no request was made."""


class Channels:
    """Makes the requests. A method that fails raises one of DISCORD_FAILURES."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # By the ID of its channel or of a message, oldest first, with its expiry.
        self._interactions: dict[tuple[_Use, int], tuple[Interaction, float]] = {}

    def remember(self, interaction: Interaction, message_id: int) -> None:
        """Keep an interaction until its token expires.

        Where the bot cannot post, that token is its only way to send more messages, or to edit
        this message and the one that was clicked.
        """
        kept, now = self._interactions, asyncio.get_running_loop().time()
        clicked = interaction.message.id if interaction.message else None
        keys: list[tuple[_Use, int]] = [("channel", interaction.channel_id or 0)]
        if clicked:
            keys.append(("clicked", clicked))
        if message_id != clicked:
            keys.append(("posted", message_id))
        for key in keys:
            kept.pop(key, None)
            kept[key] = interaction, interaction.extras.get("arrived", now) + _TOKEN_SECONDS
        while kept and kept[oldest := next(iter(kept))][1] < now:
            del kept[oldest]

    async def show_and_remember(
        self, show: Show, interaction: Interaction, message: Message
    ) -> int:
        """Answer an interaction, and keep it for what has to follow."""
        self.remember(interaction, message_id := await show(interaction, message))
        return message_id

    def room_for(self, venue: Venue) -> int | None:
        """How many messages can be sent there unasked; None for any number."""
        if not venue.replies_only:
            return None
        interaction = self._interaction("channel", venue.channel_id)
        return MOST_FOLLOW_UPS - follow_ups_sent(interaction) if interaction else 0

    async def send(self, venue: Venue, message: Message, nonce: str | None = None) -> int:
        """Send a message and return its ID. Those with one nonce, minutes apart, arrive once."""
        guild = self._client.get_guild(venue.guild_id)
        interaction = self._interaction("channel", venue.channel_id)
        if self.room_for(venue) == 0 or (guild and guild.unavailable):
            raise UnreachableError
        if not venue.replies_only:
            try:
                fields = await message.fields()
                fields["nonce"] = nonce
                async with asyncio.timeout(REQUEST_SECONDS):
                    return (await self._channel(venue.channel_id).send(**fields)).id
            except (discord.HTTPException, discord.RateLimited) as error:
                is_refused = is_final(error) or isinstance(error, discord.RateLimited)
                if not (interaction and is_refused):
                    raise
        assert interaction
        return await self.show_and_remember(follow_up, interaction, message)

    async def edit(
        self, venue: Venue, message_id: int, message: Message, *, keep_files: bool = False
    ) -> None:
        fields: dict[str, Any] = await message.fields("attachments")
        if keep_files:
            del fields["attachments"]
        async with asyncio.timeout(REQUEST_SECONDS):
            if not venue.replies_only:
                await self._channel(venue.channel_id).get_partial_message(message_id).edit(**fields)
            elif interaction := self._editor_of(message_id):
                await interaction.followup.edit_message(message_id, **fields)

    async def open_thread(self, lang: Language, thread: Venue, name: str) -> None:
        """Start a thread, unless it exists, from the message in its parent whose ID it shares."""
        assert thread.parent_id
        if self._client.get_channel(thread.channel_id):  # asking again could cost a long wait
            return
        channel = self._client.get_partial_messageable(thread.parent_id, guild_id=thread.guild_id)
        for title in (name, lang.say("Backgammon")):  # AutoMod may object to a player's name
            try:
                async with asyncio.timeout(REQUEST_SECONDS):
                    await channel.get_partial_message(thread.channel_id).create_thread(
                        name=title,
                        auto_archive_duration=10080,  # a week, the longest allowed
                    )
            except discord.HTTPException as error:
                if error.code == _BLOCKED_TITLE and title is name:
                    continue
                if error.code != _THREAD_EXISTS:
                    raise
            return

    def _editor_of(self, message_id: int) -> Interaction | None:
        """Find the interaction that posted a message or, once that has expired, a click on it.

        Discord documents only that the first may edit it.
        """
        return self._interaction("posted", message_id) or self._interaction("clicked", message_id)

    def _interaction(self, use: _Use, subject_id: int) -> Interaction | None:
        interaction, expires = self._interactions.get((use, subject_id), (None, 0))
        return interaction if asyncio.get_running_loop().time() < expires else None

    def _channel(self, channel_id: int) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(channel_id)  # archived threads are not cached
