"""Keeping an interaction alive while the engine works, without fixing who will see its answer."""

from discord import Interaction

from bot.chat.replies import reply_privately


async def keep_waiting(interaction: Interaction) -> None:
    if interaction.response.is_done():
        return
    if interaction.message:
        await interaction.response.defer()
    else:  # a command can be deferred only as public or as private
        await reply_privately(interaction, "One moment: I am looking at that.")
