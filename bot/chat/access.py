"""Asking Discord whether a player can get into a channel, and whether a channel still exists."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

import discord

_SECONDS = 2  # the interaction that asks is still to be answered


async def is_locked_out(
    client: discord.Client, channel_id: int, user_id: int, within: float = 0
) -> bool:
    """Whether a member of the server cannot play in the channel. One who has left it is not.

    Someone who was let into a private thread only `within` so many seconds ago counts as out.
    """
    channel = client.get_channel(channel_id)
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return False
    async with asyncio.timeout(_SECONDS):
        try:
            member = await channel.guild.fetch_member(user_id)
        except discord.NotFound:
            return False
        allowed = channel.permissions_for(member)
        if not allowed.view_channel or member.is_timed_out():
            return True
        if not isinstance(channel, discord.Thread) or allowed.manage_threads:
            return False
        if channel.locked or not channel.is_private():
            return channel.locked
        try:
            joined = (await channel.fetch_member(user_id)).joined_at
        except discord.NotFound:
            return True
        return joined > discord.utils.utcnow() - timedelta(seconds=within)


async def deleted_channels(client: discord.Client, channel_ids: Iterable[int]) -> set[int]:
    deleted = set()

    async def check(channel_id: int) -> None:
        with suppress(discord.Forbidden):  # a channel that the bot cannot see may not be cached
            try:
                await client.fetch_channel(channel_id)
            except discord.NotFound:
                deleted.add(channel_id)

    async with asyncio.timeout(_SECONDS):
        await asyncio.gather(*(check(each) for each in channel_ids if not client.get_channel(each)))
    return deleted
