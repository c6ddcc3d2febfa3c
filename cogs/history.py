"""The list of finished matches."""

import discord
from discord import Interaction, app_commands

from bot.chat.languages import language_of
from bot.chat.message import Message
from bot.chat.messages.matches.final_message import record_message
from bot.chat.messages.matches.history_message import HistoryPage, OpenRecord, history_message
from bot.chat.replies import edit_clicked, reply_privately
from bot.chat.venues import request, subject, venue, visible_channels
from bot.language import translatable
from bot.matches import lookup
from bot.store import history_rows
from cogs.base import Cog, click, slash


class History(Cog):
    @slash("history", translatable("List finished matches, with reports, replays and downloads"))
    @app_commands.describe(player=translatable("Whose (usually your own)"))
    async def history(self, interaction: Interaction, player: discord.User | None = None) -> None:
        user = subject(interaction, player)
        first = await self._page(interaction, HistoryPage(user.id, 0), user.display_name)
        await reply_privately(interaction, first)

    @click
    async def turn_page(self, interaction: Interaction, to: HistoryPage) -> None:
        await edit_clicked(interaction, await self._page(interaction, to))

    @click
    async def open_record(self, interaction: Interaction, to: OpenRecord) -> None:
        live = await self.service.read(lookup.finished_match, request(interaction), to.match_id)
        reader = await self.reader(interaction)
        await reply_privately(
            interaction,
            record_message(language_of(interaction), live, reader, live.side_of(to.user_id)),
        )

    async def _page(
        self, interaction: Interaction, to: HistoryPage, name: str | None = None
    ) -> Message:
        guild_id, reader_id = venue(interaction).guild_id, interaction.user.id
        channels = [] if to.user_id == reader_id else visible_channels(interaction)
        finished = await self.service.read(
            history_rows.history, guild_id, to.user_id, reader_id, channels, to.page
        )
        return history_message(language_of(interaction), finished, to, name)
