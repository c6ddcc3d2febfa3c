"""Where an interaction came from, and whether the bot can run a match there."""

import discord
from discord import Interaction

from bot.matches import RefusedError, Request
from bot.model import DIRECT, MatchStep, Venue

_PERMISSION_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "attach_files": "Attach Files",
    "send_messages_in_threads": "Send Messages in Threads",
    "create_public_threads": "Create Public Threads",
    "read_message_history": "Read Message History",
}


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(_PERMISSION_NAMES, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)


def user_install_link(application_id: int) -> str:
    link = discord.utils.oauth_url(application_id, scopes=["applications.commands"])
    return f"{link}&integration_type=1"


def request(interaction: Interaction, at: MatchStep | None = None) -> Request:
    user, clicked = interaction.user, interaction.message
    message_id = clicked.id if clicked and not clicked.flags.ephemeral else None
    return Request(user.id, user.display_name, venue(interaction), interaction.id, at, message_id)


def venue(interaction: Interaction) -> Venue:
    guild_id, channel_id = interaction.guild_id, interaction.channel_id or 0
    if not guild_id:
        # The bot can post only in its own DM, with someone who shares a server with it.
        user_only = interaction.is_user_integration() and not interaction.is_guild_integration()
        replies_only = interaction.context.private_channel or user_only
        return Venue(DIRECT, channel_id, private=True, replies_only=replies_only)
    if not interaction.client.get_guild(guild_id):
        return Venue(DIRECT, channel_id, private=True, replies_only=True, link_guild_id=guild_id)
    if isinstance(thread := interaction.channel, discord.Thread):
        return Venue(guild_id, channel_id, thread.parent_id, thread.is_private())
    return Venue(guild_id, channel_id)


def subject(interaction: Interaction, named: discord.User | None) -> discord.User | discord.Member:
    """The player whose record is asked for: the one named, or else the caller."""
    if named and named.bot:
        raise RefusedError("Bots keep no record. Yours shows your games against the computer.")
    if named and named != interaction.user and venue(interaction).guild_id == DIRECT:
        raise RefusedError("Other players' records can be seen only in the server they belong to.")
    return named or interaction.user


def has_threads(interaction: Interaction) -> bool:
    in_text_channel = isinstance(interaction.channel, discord.TextChannel)
    return in_text_channel and not venue(interaction).replies_only


def check_member(interaction: Interaction) -> None:
    """A server can add the commands without the bot, as the profile's Add App button does."""
    if venue(interaction).link_guild_id:
        raise RefusedError(
            "This server has my commands, but I am not a member of it. Someone with Manage Server"
            f" can invite me with this link: <{invite_link(interaction.application_id)}>"
        )


def check_permissions(interaction: Interaction, thread: bool) -> None:
    """Answers need none, but reminders and late turns are ordinary posts."""
    if venue(interaction).guild_id == DIRECT:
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


def visible_channels(interaction: Interaction) -> list[int]:
    """The channels of this server that the caller may read."""
    guild, user = interaction.guild, interaction.user
    if not guild or not isinstance(user, discord.Member):
        return []
    return [channel.id for channel in guild.channels if channel.permissions_for(user).view_channel]
