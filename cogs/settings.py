"""Each player's settings, and each server's."""

from discord import Interaction

from bot.store import settings
from bot.tables import RefusedError
from bot.ui.message import update, whisper
from bot.ui.settings import player_panel, server_panel
from cogs.base import Cog, click, slash


class Settings(Cog):
    @slash("settings", "Your board theme, pings and automatic play; for managers, the server's too")
    async def show(self, interaction: Interaction) -> None:
        chosen = await self.database.read(settings.of_player, interaction.user.id)
        await whisper(interaction, player_panel(chosen, interaction.permissions.manage_guild))

    @click("prefer")
    async def prefer(self, interaction: Interaction, name: str, on: str) -> None:
        await self._change_player(interaction, **{name: on == "1"})

    @click("theme")
    async def theme(self, interaction: Interaction, theme: str) -> None:
        await self._change_player(interaction, theme=theme)

    @click("server")
    async def server(self, interaction: Interaction) -> None:
        chosen = await self.database.read(settings.of_server, _managed(interaction))
        await whisper(interaction, server_panel(chosen))

    @click("channels")
    async def channels(self, interaction: Interaction, *channel_ids: str) -> None:
        await self._change_server(interaction, channels=tuple(map(int, channel_ids)))

    @click("threads")
    async def threads(self, interaction: Interaction, name: str, on: str) -> None:
        await self._change_server(interaction, **{name: on == "1"})

    async def _change_player(self, interaction: Interaction, **changes: object) -> None:
        chosen = await self.database.write(settings.change_player, interaction.user.id, **changes)
        await update(interaction, player_panel(chosen, interaction.permissions.manage_guild))

    async def _change_server(self, interaction: Interaction, **changes: object) -> None:
        chosen = await self.database.write(settings.change_server, _managed(interaction), **changes)
        await update(interaction, server_panel(chosen))


def _managed(interaction: Interaction) -> int:
    if not interaction.guild_id or not interaction.permissions.manage_guild:
        raise RefusedError("Changing the server's settings takes the Manage Server permission.")
    return interaction.guild_id
