"""Asking Discord who can get into a channel, and whether a channel still exists."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

import discord
from discord import Thread
from discord.abc import GuildChannel
from discord.utils import snowflake_time

from bot.matches import Service
from bot.model import DIRECT, LiveMatch, Venue
from bot.rules import Seat
from bot.store import settings_rows

_SECONDS = 2  # the interaction that asks is still to be answered


async def is_locked_out(channel: object, live: LiveMatch, seat: Seat, within: float = 0) -> bool:
    """Whether a match's player cannot play in its channel, as `is_shut_out` decides."""
    user_id = live.players[seat].user_id or 0
    return live.venue.guild_id != DIRECT and await is_shut_out(channel, user_id, live.id, within)


async def is_shut_out(channel: object, user_id: int, since_id: int, within: float = 0) -> bool:
    """Whether a user cannot play in a server's channel, or Discord will not say that they can.

    One who has left the server since the time of `since_id`, or given up every channel in it, is
    not shut out: that was their own doing. One who was let into a private thread in the last
    `within` seconds still is.
    """
    if not isinstance(channel, GuildChannel | Thread):
        return False
    async with asyncio.timeout(_SECONDS):
        try:
            member = await channel.guild.fetch_member(user_id)
        except discord.NotFound:
            return False
        if _is_hidden(channel):
            return True
        allowed = channel.permissions_for(member)
        if not allowed.view_channel:
            rejoined = member.joined_at and member.joined_at > snowflake_time(since_id)
            return not rejoined and _may_have_a_channel(member)
        if member.is_timed_out() or not isinstance(channel, Thread) or allowed.manage_threads:
            return member.is_timed_out()
        if channel.locked or not channel.is_private():
            return channel.locked
        try:
            joined = (await channel.fetch_member(member.id)).joined_at
        except discord.NotFound, discord.Forbidden:  # the second: the bot is not in it either
            return True
        return joined > discord.utils.utcnow() - timedelta(seconds=within)


def _is_hidden(channel: GuildChannel | Thread) -> bool:
    """Whether the bot cannot see a channel. Discord then sends false permissions for it."""
    return not channel.permissions_for(channel.guild.me).view_channel


def _may_have_a_channel(member: discord.Member) -> bool:
    """Whether a member can see any text channel, or there is one that the bot cannot check."""
    channels = member.guild.text_channels
    return any(_is_hidden(each) or each.permissions_for(member).view_channel for each in channels)


async def find_channel(client: discord.Client, venue: Venue) -> object | None:
    """Return a server's channel or thread, or None if it is deleted or closed to the bot."""
    guild = client.get_guild(venue.guild_id)
    if not guild or guild.unavailable:
        return None
    with suppress(discord.NotFound, discord.Forbidden):
        async with asyncio.timeout(_SECONDS):  # an archived thread is not cached
            cached = guild.get_channel_or_thread(venue.channel_id)
            channel = cached or await guild.fetch_channel(venue.channel_id)
            return None if _is_hidden(channel) else channel
    return None


async def forget_deleted_channels(client: discord.Client, service: Service, venue: Venue) -> None:
    """Remove deleted channels from those that a server allows, if `venue` is not among them.

    Otherwise, deleting a server's only allowed channel would leave it nowhere to play.
    """
    allowed = (await service.read(settings_rows.of_server, venue.guild_id)).channels
    if (venue.parent_id or venue.channel_id) not in allowed and (
        gone := await deleted_channels(client, allowed)
    ):
        await service.database.write(settings_rows.forget_channels, venue.guild_id, gone)


async def deleted_channels(client: discord.Client, channel_ids: Iterable[int]) -> set[int]:
    """Ask Discord which of these channels no longer exist."""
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


def can_post_in(guild: discord.Guild, channel_id: int) -> bool:
    if not (channel := guild.get_channel(channel_id)):
        return False
    granted = channel.permissions_for(guild.me)
    return granted.view_channel and granted.send_messages and granted.attach_files
