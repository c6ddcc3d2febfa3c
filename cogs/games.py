"""Matches under way: listing them, and bringing back one whose channel is lost."""

from contextlib import suppress

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.store import StorageError, matches
from bot.store.records import Table
from bot.tables import RefusedError, finding, playing, showing
from bot.ui import text, venue
from bot.ui.controls import MOST_OPTIONS
from bot.ui.match_lists import games_message, link, title
from bot.ui.message import update, whisper
from bot.ui.venue import request
from cogs.base import Cog, click, slash


class Games(Cog):
    @slash("games", "List your matches under way, your turn first")
    async def games(self, interaction: Interaction) -> None:
        tables = await self._mine(interaction)
        await whisper(
            interaction, games_message(tables, interaction.user.id, 0, self.room.moment())
        )

    @click("games")
    async def games_page(self, interaction: Interaction, page: str) -> None:
        tables, moment = await self._mine(interaction), self.room.moment()
        await update(interaction, games_message(tables, interaction.user.id, int(page), moment))

    @slash("resume", "Bring back a match whose thread or channel is archived, locked or gone")
    @app_commands.describe(match="Which match, if you have several")
    async def resume(self, interaction: Interaction, match: str = "") -> None:
        tables = await self._mine(interaction)
        lost = [table for table in tables if table.timer.stranded]
        number = match.partition(":")[0].strip()  # Discord may submit a choice's whole name
        meant = (
            [table for table in tables if str(table.id) == number] if match else lost[:1] or tables
        )
        if len(meant) != 1:
            raise RefusedError(
                "Pick one with the `match` option."
                if meant
                else "You have no such match under way here."
            )
        table, asked = meant[0], request(interaction, meant[0].id)
        await interaction.response.defer(ephemeral=True)
        channel = interaction.client.get_channel(table.venue.channel_id)
        in_use = channel and not getattr(channel, "archived", False) and not table.timer.stranded
        # A new message reopens an archived thread. If it cannot be posted, the match moves here.
        if not in_use and not await self.courier.post(table, pings=False):
            venue.check_permissions(interaction, thread=False)
            await _check_opponent_sees(interaction, table)
            table = await self.room.do(playing.move_here, asked)
            await self.courier.post(table)
        table = await self.database.read(finding.any_table, asked)
        await whisper(interaction, f"Your match goes on at {link(table)}")

    @resume.autocomplete("match")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        with suppress(StorageError):
            user_id = interaction.user.id
            names = [
                f"{table.id}: {title(table, user_id)}" for table in await self._mine(interaction)
            ]
            fitting = [name for name in names if typed.casefold() in name.casefold()]
            return [app_commands.Choice(name=name, value=name) for name in fitting[:MOST_OPTIONS]]
        return []

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        table = await self._strand(thread.thread_id)
        if table and not table.venue.private:
            first, second = map(text.bold, table.names)
            words = f"The thread of {first} and {second} is gone, but their match is safe."
            await self.courier.announce(thread.parent_id, f"{words} Either can `/resume` it.")

    @commands.Cog.listener()
    async def on_raw_thread_update(self, thread: discord.RawThreadUpdateEvent) -> None:
        if thread.data["thread_metadata"].get("locked"):
            await self._strand(thread.thread_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._strand(channel.id)

    async def _strand(self, channel_id: int) -> Table | None:
        with suppress(StorageError):  # its next post will fail, and strand it then
            table = await self.room.do(showing.strand, channel_id)
            self.app.runner.wake()
            return table
        return None

    async def _mine(self, interaction: Interaction) -> list[Table]:
        guild_id = request(interaction).venue.guild_id
        return await self.database.read(matches.open_for, interaction.user.id, guild_id)


async def _check_opponent_sees(interaction: Interaction, table: Table) -> None:
    """Or a player could take the match somewhere hidden and claim it on time."""
    guild, channel = interaction.guild, interaction.channel
    other = next(p.user_id for p in table.players if p.user_id != interaction.user.id)
    if not guild or not channel or not other or table.computer is not None:
        return
    with suppress(discord.NotFound):  # one who has left the server is not protected by that
        allowed = channel.permissions_for(await guild.fetch_member(other))
        if request(interaction).venue.private or not (
            allowed.view_channel and allowed.use_application_commands
        ):
            raise RefusedError("Your opponent could not play here. Use a channel that you share.")
