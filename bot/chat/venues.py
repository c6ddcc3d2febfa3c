"""Where an interaction came from, and whether the bot can run a match there."""

import discord
from discord import Interaction

from bot.chat.languages import language_of
from bot.chat.worded_error import WordedError
from bot.language import translatable
from bot.matches import Request
from bot.model import DIRECT, MatchStep, Venue

_PERMISSION_NAMES = {
    # Translators: this and the next five are Discord's permissions. Use Discord's own names.
    "view_channel": translatable("View Channel"),
    "send_messages": translatable("Send Messages"),
    "attach_files": translatable("Attach Files"),
    "send_messages_in_threads": translatable("Send Messages in Threads"),
    "create_public_threads": translatable("Create Public Threads"),
    "read_message_history": translatable("Read Message History"),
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
        # That shows as an install of type 0, which `is_guild_integration` misses in every DM.
        user_only = interaction.is_user_integration() and 0 not in interaction._integration_owners
        replies_only = interaction.context.private_channel or user_only
        return Venue(DIRECT, channel_id, private=True, replies_only=replies_only)
    if not interaction.client.get_guild(guild_id):
        return Venue(DIRECT, channel_id, private=True, replies_only=True, link_guild_id=guild_id)
    if isinstance(thread := interaction.channel, discord.Thread):
        return Venue(guild_id, channel_id, thread.parent_id, thread.is_private())
    return Venue(guild_id, channel_id)


def subject(interaction: Interaction, named: discord.User | None) -> discord.User | discord.Member:
    """Return the player whose record is asked for: the one named, or else the caller."""
    lang = language_of(interaction)
    if named and named.bot:
        raise WordedError(
            lang.say("Bots keep no record. Yours shows your games against the computer.")
        )
    if named and named != interaction.user and venue(interaction).guild_id == DIRECT:
        raise WordedError(
            lang.say("Other players' records can be seen only in the server they belong to.")
        )
    return named or interaction.user


def has_threads(interaction: Interaction) -> bool:
    in_text_channel = isinstance(interaction.channel, discord.TextChannel)
    return in_text_channel and not venue(interaction).replies_only


def everyone_sees(interaction: Interaction) -> bool:
    """Whether this is a text channel that every member of its server may read."""
    channel = interaction.channel
    return (
        isinstance(channel, discord.TextChannel)
        and channel.permissions_for(channel.guild.default_role).view_channel
    )


def check_member(interaction: Interaction) -> None:
    """Refuse if this server has the bot's commands but not the bot itself.

    The Add App button on the bot's profile can leave a server like that.
    """
    if venue(interaction).link_guild_id:
        raise WordedError(
            language_of(interaction).say(
                "This server has my commands, but I am not a member of it. Someone with Manage"
                " Server can invite me with this link: <{link}>",
                link=invite_link(interaction.application_id),
            )
        )


def check_permissions(interaction: Interaction, thread: bool) -> None:
    """Refuse if the bot lacks a permission that a match needs here, or in a `thread` of here.

    Answers to interactions need none, but reminders and late turns are ordinary posts.
    """
    if venue(interaction).guild_id == DIRECT:
        return
    needed = ["view_channel", "attach_files"]
    if thread:
        needed += ["create_public_threads", "read_message_history"]
    in_thread = thread or isinstance(interaction.channel, discord.Thread)
    needed.append("send_messages_in_threads" if in_thread else "send_messages")
    if missing := [name for name in needed if not getattr(interaction.app_permissions, name)]:
        lang = language_of(interaction)
        names = [lang.say(_PERMISSION_NAMES[name]) for name in missing]
        raise WordedError(
            lang.say(
                "I cannot run a match here without the permission {permissions}."
                " Ask a moderator to give me that in this channel.",
                permissions=lang.all_of(f"**{name}**" for name in names),
            )
        )


def visible_channels(interaction: Interaction) -> list[int]:
    """List the channels of this server that the caller may read."""
    guild, user = interaction.guild, interaction.user
    if not guild or not isinstance(user, discord.Member):
        return []
    return [channel.id for channel in guild.channels if channel.permissions_for(user).view_channel]
