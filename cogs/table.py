"""The base of the cogs that act at a table."""

from discord import Interaction

from bot.rules import Seat
from bot.store.records import Table
from bot.tables import finding, playing
from bot.tables.intents import Intent
from bot.ui.venue import request
from cogs.base import Cog


class TableCog(Cog):
    """`at` is a button's match and step, and is empty for a slash command."""

    async def act(self, interaction: Interaction, intent: Intent, *at: str) -> None:
        table = await self.room.do(playing.act, request(interaction, *at), intent)
        await self.courier.reply(interaction, table)

    async def seated(self, interaction: Interaction, *at: str) -> tuple[Table, Seat]:
        return await self.database.read(finding.seated, request(interaction, *at))
