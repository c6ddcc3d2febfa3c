"""The leaderboard, and each player's statistics."""

from typing import cast

import discord
from discord import Interaction, app_commands

from bot.store import results, standings
from bot.store.records import Player
from bot.store.standings import Order
from bot.ui.leaderboard import leaderboard_message
from bot.ui.message import Message, reply, update, whisper
from bot.ui.stats import stats_message
from bot.ui.venue import request, subject
from cogs.base import Cog, click, slash


class Standings(Cog):
    @slash("leaderboard", "This server's players, best first")
    @app_commands.guild_only()
    @app_commands.describe(sort="What to rank by (usually rating)")
    async def leaderboard(self, interaction: Interaction, sort: Order = "rating") -> None:
        await reply(interaction, await self._page(interaction, sort, 0), private=False)

    @click("standings")
    async def turn_page(self, interaction: Interaction, reader: str, order: str, page: str) -> None:
        message = await self._page(
            interaction, cast(Order, order), 0 if page == "top" else int(page)
        )
        # The message shows one reader's rank, so anyone else gets a copy of their own.
        await (update if int(reader) == interaction.user.id else whisper)(interaction, message)

    @slash("stats", "A player's rating, record and streaks")
    @app_commands.describe(player="Whose (usually your own)")
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        user, guild_id = subject(interaction, player), request(interaction).venue.guild_id
        reader = await self.reader(interaction)
        ranked = await self.database.read(standings.ranked, guild_id, user.id, "rating")
        outcomes = await self.database.read(results.outcomes, guild_id, user.id)
        message = stats_message(Player(user.id, user.display_name), ranked, outcomes, reader)
        await reply(interaction, message, private=False)

    async def _page(self, interaction: Interaction, order: Order, page: int) -> Message:
        user_id, guild_id = interaction.user.id, interaction.guild_id or 0
        board = await self.database.read(standings.leaderboard, guild_id, user_id, order, page)
        return leaderboard_message(board, user_id)
