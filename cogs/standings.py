"""The leaderboard, and each player's statistics."""

import discord
from discord import Interaction, app_commands

from bot.chat.message import Message
from bot.chat.messages.leaderboard_message import LeaderboardPage, leaderboard_message
from bot.chat.messages.stats_message import stats_message
from bot.chat.replies import reply, reply_privately, update
from bot.chat.venues import request, subject
from bot.model import Player
from bot.store import history_rows, standing_rows
from bot.store.standing_rows import Order
from cogs.base import Cog, click, slash


class Standings(Cog):
    @slash("leaderboard", "This server's players, best first", servers_only=True)
    @app_commands.describe(sort="What to rank by (usually rating)")
    async def leaderboard(self, interaction: Interaction, sort: Order = "rating") -> None:
        await reply(interaction, await self._page(interaction, sort, 0), private=False)

    @click
    async def turn_page(self, interaction: Interaction, to: LeaderboardPage) -> None:
        message = await self._page(interaction, to.order, to.page or 0)
        # The message shows one reader's rank, so anyone else gets a copy of their own.
        await (update if to.reader_id == interaction.user.id else reply_privately)(
            interaction, message
        )

    @slash("stats", "A player's rating, record and streaks")
    @app_commands.describe(player="Whose (usually your own)")
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        user, guild_id = subject(interaction, player), request(interaction).venue.guild_id
        reader = await self.reader(interaction)
        ranked = await self.service.read(standing_rows.ranked, guild_id, user.id, "rating")
        outcomes = await self.service.read(history_rows.outcomes, guild_id, user.id)
        message = stats_message(Player(user.id, user.display_name), ranked, outcomes, reader)
        await reply(interaction, message, private=False)

    async def _page(self, interaction: Interaction, order: Order, page: int) -> Message:
        user_id, guild_id = interaction.user.id, interaction.guild_id or 0
        board = await self.service.read(standing_rows.leaderboard, guild_id, user_id, order, page)
        return leaderboard_message(board, user_id)
