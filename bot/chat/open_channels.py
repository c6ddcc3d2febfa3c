"""Which of a server's channels a puzzle may come from, and be posted in."""

import discord


def open_to_everyone(guild: discord.Guild) -> list[int]:
    everyone = guild.default_role
    return [each.id for each in guild.channels if each.permissions_for(everyone).view_channel]


def can_post_in(guild: discord.Guild, channel_id: int) -> bool:
    if not (channel := guild.get_channel(channel_id)):
        return False
    granted = channel.permissions_for(guild.me)
    return granted.view_channel and granted.send_messages and granted.attach_files
