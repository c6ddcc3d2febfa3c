"""Finished matches: the list, and each one's dice, file and replays."""

import asyncio

import discord
from discord import Interaction, app_commands

from bot.formats import MatchRecord
from bot.render import LONGEST_REPLAY
from bot.store import matches, results
from bot.store.records import Table
from bot.tables import RefusedError, archive, finding
from bot.tables.turnstile import Turnstile
from bot.ui import record
from bot.ui.match_lists import history_message, record_message
from bot.ui.message import Message, update, whisper
from bot.ui.venue import request, subject, visible_channels
from cogs.base import App, Cog, click, slash


class History(Cog):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._replays = Turnstile("replay", running=1, waiting=8)

    @slash("history", "List finished matches, with reports, replays and downloads")
    @app_commands.describe(player="Whose (usually your own)")
    async def history(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await whisper(
            interaction, await self._page(interaction, subject(interaction, player).id, 0)
        )

    @click("history")
    async def turn_page(self, interaction: Interaction, user_id: str, page: str) -> None:
        await update(interaction, await self._page(interaction, int(user_id), int(page)))

    @click("record")
    async def open_record(self, interaction: Interaction, match_id: str) -> None:
        table = await self._finished(interaction, match_id)
        await whisper(interaction, record_message(table, await self.reader(interaction)))

    @click("verify")
    async def verify(self, interaction: Interaction, match_id: str) -> None:
        table = await self._finished(interaction, match_id)
        throws = await self.database.read(archive.check_dice, table)
        await whisper(interaction, record.verify_message(table, throws))

    @click("download")
    async def download(self, interaction: Interaction, match_id: str) -> None:
        table = await self._finished(interaction, match_id)
        await whisper(interaction, record.download_message(table, await self._record(table)))

    @click("replay")
    async def replay(self, interaction: Interaction, match_id: str, *menu_and_game: str) -> None:
        table = await self._finished(interaction, match_id)
        async with self._replays.admit(interaction.user.id) as turn:
            played = await self._record(table)
            if len(played.games) > 1 and not menu_and_game:
                await whisper(interaction, record.games_menu(table, played))
                return
            index = int(menu_and_game[1]) if menu_and_game else 0
            if len(played.games[index].entries) > LONGEST_REPLAY:
                raise RefusedError(
                    f"That game has over {LONGEST_REPLAY} turns, too many to replay."
                )
            reader = await self.reader(interaction)
            await interaction.response.defer(ephemeral=True, thinking=True)
            async with turn:
                message = await record.replay_message(table, played, index, reader)
            await whisper(interaction, message)

    async def _page(self, interaction: Interaction, user_id: int, page: int) -> Message:
        guild_id, reader_id = request(interaction).venue.guild_id, interaction.user.id
        channels = [] if user_id == reader_id else visible_channels(interaction)
        finished = await self.database.read(
            results.history, guild_id, user_id, reader_id, channels, page
        )
        return history_message(finished, user_id, page)

    async def _finished(self, interaction: Interaction, match_id: str) -> Table:
        return await self.database.read(finding.finished_table, request(interaction, match_id))

    async def _record(self, table: Table) -> MatchRecord:
        log = await self.database.read(matches.log, table.id)
        return await asyncio.to_thread(archive.record, table, log)
