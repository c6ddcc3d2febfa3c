"""Ending a game early: resigning, cancelling, claiming on time and aborting."""

from typing import Literal

from discord import Interaction, app_commands

from bot.rules import Win
from bot.rules.actions import Accept, Refuse
from bot.tables import RefusedError, intents, playing
from bot.ui.message import whisper
from bot.ui.resigning import resign_menu
from bot.ui.venue import request
from cogs.base import click, slash
from cogs.table import TableCog


class Endings(TableCog):
    @slash("resign", "Offer to resign this game, or concede")
    @app_commands.describe(offer="What you offer to lose. Leave it out to see your choices")
    async def resign(
        self,
        interaction: Interaction,
        offer: Literal["single", "gammon", "backgammon"] | None = None,
    ) -> None:
        if offer:
            await self.act(interaction, intents.offer(Win[offer.upper()]))
        else:
            await whisper(interaction, resign_menu(*await self.seated(interaction)))

    @slash("cancel", "Offer to stop this match with no result")
    async def cancel(self, interaction: Interaction) -> None:
        await self.act(interaction, intents.offer(None))

    @slash("claim", "Win the match when your opponent has run out of time")
    async def claim(self, interaction: Interaction) -> None:
        await self.act(interaction, intents.claim)

    @slash("abort", "Stop the match in this channel with no result (moderators)")
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_messages=True)
    async def abort(self, interaction: Interaction) -> None:
        if not interaction.permissions.manage_messages:
            raise RefusedError("Aborting a match takes the Manage Messages permission here.")
        await self.courier.reply(
            interaction, await self.room.do(playing.abort, request(interaction))
        )

    @click("resign")
    async def resign_clicked(
        self, interaction: Interaction, match: str, step: str, win: str
    ) -> None:
        await self.act(interaction, intents.offer(Win(int(win))), match, step)

    @click("concede")
    async def concede(self, interaction: Interaction, *at: str) -> None:
        await self.act(interaction, intents.concede, *at)

    @click("agree")
    async def agree(self, interaction: Interaction, *at: str) -> None:
        await self.act(interaction, intents.plain(Accept), *at)

    @click("refuse")
    async def refuse(self, interaction: Interaction, match: str, step: str, _label: str) -> None:
        await self.act(interaction, intents.plain(Refuse), match, step)

    @click("claim")
    async def claim_clicked(self, interaction: Interaction, *at: str) -> None:
        await self.act(interaction, intents.claim, *at)
