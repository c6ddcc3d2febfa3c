"""A player's progress, opened from their `/stats`."""

from discord import Interaction

from bot.chat.languages import language_of
from bot.chat.messages.coach.progress_message import OpenProgress, progress_message
from bot.chat.replies import reply_privately
from bot.chat.venues import request
from bot.coach.progress import read_progress
from cogs.base import Cog, click


class Improvement(Cog):
    @click
    async def progress(self, interaction: Interaction, to: OpenProgress) -> None:
        progress = await self.service.read(read_progress, request(interaction), to.user_id)
        preferences = (await self.reader(interaction)).preferences
        await reply_privately(
            interaction,
            progress_message(language_of(interaction), to.user_id, progress, preferences),
        )
