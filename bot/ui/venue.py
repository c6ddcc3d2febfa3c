"""Where an interaction came from, and whether a match can be played there."""

import discord

from bot.store.records import DIRECT, Venue
from bot.tables import RefusedError, Request

_PERMISSION_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "attach_files": "Attach Files",
    "send_messages_in_threads": "Send Messages in Threads",
    "create_public_threads": "Create Public Threads",
    "read_message_history": "Read Message History",
}
PERMISSIONS = discord.Permissions(**dict.fromkeys(_PERMISSION_NAMES, True))


def request(
    interaction: discord.Interaction, match_id: str | int | None = None, step: str | None = None
) -> Request:
    channel = interaction.channel
    thread = channel if isinstance(channel, discord.Thread) else None
    venue = Venue(
        interaction.guild_id or DIRECT,
        interaction.channel_id or 0,
        thread.parent_id if thread else None,
        private=thread.is_private() if thread else not interaction.guild_id,
    )
    user = interaction.user
    return Request(
        user.id,
        user.display_name,
        venue,
        interaction.id,
        None if match_id is None else int(match_id),
        None if step is None else int(step),
    )


def subject(
    interaction: discord.Interaction, named: discord.User | None
) -> discord.User | discord.Member:
    """The player whose record is asked for: the one named, or else the caller."""
    if named and named.bot:
        raise RefusedError("Bots keep no record. Yours shows your games against the computer.")
    if named and named != interaction.user and not interaction.guild_id:
        raise RefusedError("Other players' records can be seen only in the server they belong to.")
    return named or interaction.user


def has_threads(interaction: discord.Interaction) -> bool:
    return isinstance(interaction.channel, discord.TextChannel)


def check_permissions(interaction: discord.Interaction, thread: bool) -> None:
    """Answers need none, but reminders and late turns are ordinary posts."""
    if not interaction.guild_id:
        return
    needed = ["view_channel", "attach_files"]
    if thread:
        needed += ["create_public_threads", "read_message_history"]
    in_thread = thread or isinstance(interaction.channel, discord.Thread)
    needed.append("send_messages_in_threads" if in_thread else "send_messages")
    granted = interaction.app_permissions
    if missing := [
        f"**{_PERMISSION_NAMES[name]}**" for name in needed if not getattr(granted, name)
    ]:
        raise RefusedError(
            f"I cannot run a match here without the permission {' and '.join(missing)}."
            " Ask a moderator to give me that in this channel."
        )


def visible_channels(interaction: discord.Interaction) -> list[int]:
    """The channels of this server that the caller may read."""
    guild, user = interaction.guild, interaction.user
    if not guild or not isinstance(user, discord.Member):
        return []
    return [channel.id for channel in guild.channels if channel.permissions_for(user).view_channel]
