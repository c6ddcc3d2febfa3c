"""Each player's settings, and each server's."""

from discord import Interaction

from bot.chat.access import can_post_in
from bot.chat.languages import language_of
from bot.chat.messages.settings_panels import (
    OpenPuzzleSettings,
    OpenServerSettings,
    SetChannels,
    SetPreference,
    SetPuzzleChannel,
    SetServerSwitch,
    SetTheme,
    StopPuzzlePosts,
    cannot_post_in,
    player_panel,
    puzzle_panel,
    server_panel,
)
from bot.chat.replies import edit_clicked, reply_privately
from bot.chat.venues import venue
from bot.chat.worded_error import WordedError
from bot.coach import puzzles
from bot.language import translatable
from bot.store import puzzle_rows, settings_rows
from cogs.base import Cog, click, slash


class Settings(Cog):
    @slash(
        "settings",
        translatable("Your board theme, pings and automatic play; for managers, the server's too"),
    )
    async def show(self, interaction: Interaction) -> None:
        chosen = await self.service.read(settings_rows.of_player, interaction.user.id)
        panel = player_panel(language_of(interaction), chosen, _is_manager(interaction))
        await reply_privately(interaction, panel)

    @click
    async def prefer(self, interaction: Interaction, to: SetPreference) -> None:
        await self._change_player(interaction, **{to.name: to.on})

    @click
    async def theme(self, interaction: Interaction, to: SetTheme) -> None:
        await self._change_player(interaction, theme=to.theme)

    @click
    async def server(self, interaction: Interaction, to: OpenServerSettings) -> None:
        chosen = await self.service.read(settings_rows.of_server, _managed_server(interaction))
        await reply_privately(interaction, server_panel(language_of(interaction), chosen))

    @click
    async def channels(self, interaction: Interaction, to: SetChannels) -> None:
        await self._change_server(interaction, channels=to.channels)

    @click
    async def switch(self, interaction: Interaction, to: SetServerSwitch) -> None:
        await self._change_server(interaction, **{to.name: to.on})

    @click
    async def puzzle(self, interaction: Interaction, to: OpenPuzzleSettings) -> None:
        channel_id = await self.service.read(
            puzzle_rows.daily_channel, _managed_server(interaction)
        )
        panel = puzzle_panel(
            language_of(interaction), channel_id, _can_post(interaction, channel_id)
        )
        await reply_privately(interaction, panel)

    @click
    async def puzzle_channel(self, interaction: Interaction, to: SetPuzzleChannel) -> None:
        lang = language_of(interaction)
        guild_id, channel_id = _managed_server(interaction), next(iter(to.channels), None)
        if channel_id and not _can_post(interaction, channel_id):
            raise WordedError(cannot_post_in(lang, channel_id))
        await self.service.run(puzzles.choose_daily_channel, guild_id, channel_id)
        await edit_clicked(interaction, puzzle_panel(lang, channel_id, can_post=True))

    @click
    async def stop_puzzle(self, interaction: Interaction, to: StopPuzzlePosts) -> None:
        await self.puzzle_channel(interaction, SetPuzzleChannel())

    async def _change_player(self, interaction: Interaction, **changes: object) -> None:
        chosen = await self.service.database.write(
            settings_rows.change_player, interaction.user.id, **changes
        )
        panel = player_panel(language_of(interaction), chosen, _is_manager(interaction))
        await edit_clicked(interaction, panel)

    async def _change_server(self, interaction: Interaction, **changes: object) -> None:
        chosen = await self.service.database.write(
            settings_rows.change_server, _managed_server(interaction), **changes
        )
        await edit_clicked(interaction, server_panel(language_of(interaction), chosen))


def _can_post(interaction: Interaction, channel_id: int | None) -> bool:
    return bool(interaction.guild and channel_id and can_post_in(interaction.guild, channel_id))


def _is_manager(interaction: Interaction) -> bool:
    return bool(venue(interaction).guild_id) and interaction.permissions.manage_guild


def _managed_server(interaction: Interaction) -> int:
    """Return the server's ID, or refuse a caller who may not change its settings."""
    if not interaction.guild_id or not _is_manager(interaction):
        lang = language_of(interaction)
        raise WordedError(
            lang.say("Changing the server's settings takes the Manage Server permission.")
        )
    return interaction.guild_id
