"""The leaderboard, and each player's statistics."""

from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.app import App
from bot.chat.languages import language_of
from bot.chat.member_names import MemberNames
from bot.chat.message import Message
from bot.chat.messages.club.leaderboard_message import (
    THIS_MONTH,
    LeaderboardPage,
    leaderboard_message,
)
from bot.chat.messages.club.stats_message import stats_message
from bot.chat.messages.coach.progress_message import with_progress
from bot.chat.replies import edit_clicked, reply, reply_privately
from bot.chat.venues import subject, venue
from bot.chat.worded_error import WordedError
from bot.club import standings
from bot.club.standings import LeaderboardView
from bot.coach.progress import progress_of
from bot.language import translatable
from bot.model import Player
from bot.model.standing import ALL_TIME, Month, Order, month_before, month_of
from bot.store import standing_rows
from cogs.base import Cog, click, slash
from cogs.router import Router

_ORDER_NAMES: dict[Order, str] = {
    # Translators: a choice of what to rank the leaderboard by.
    "rating": translatable("rating"),
    # Translators: a choice of what to rank the leaderboard by: matches won.
    "wins": translatable("wins"),
    # Translators: a choice of what to rank the leaderboard by: points scored.
    "points": translatable("points"),
    # Translators: a choice of what to rank the leaderboard by: PR.
    "skill": translatable("skill"),
}


class LeaderboardCommands(Cog):
    def __init__(self, app: App, router: Router) -> None:
        super().__init__(app, router)
        self._names = MemberNames()
        offered = [Choice(name=_ORDER_NAMES[order], value=order) for order in self._orders]
        app_commands.choices(sort=offered)(self.leaderboard)

    @property
    def _orders(self) -> list[Order]:
        """The orders that this bot can rank by. Skill needs the engine."""
        return [order for order in _ORDER_NAMES if order != "skill" or self.app.engine.available]

    @slash("leaderboard", translatable("This server's players, best first"), servers_only=True)
    @app_commands.describe(
        sort=translatable("What to rank by (usually rating)"),
        period=translatable("Usually all time"),
    )
    @app_commands.choices(
        period=[
            Choice(name=translatable("all time"), value="all time"),
            Choice(name=translatable("this month"), value="this month"),
            Choice(name=translatable("last month"), value="last month"),
        ]
    )
    async def leaderboard(
        self,
        interaction: Interaction,
        sort: Order = "rating",
        period: Literal["all time", "this month", "last month"] = "all time",
    ) -> None:
        now = month_of(self.service.now().unix)
        month = {"all time": ALL_TIME, "this month": now, "last month": month_before(now)}[period]
        await reply(interaction, await self._page(interaction, sort, month, 0), private=False)

    @click
    async def turn_page(self, interaction: Interaction, to: LeaderboardPage) -> None:
        month = month_of(self.service.now().unix) if to.month == THIS_MONTH else to.month
        message = await self._page(interaction, to.order, month, to.page)
        # The message shows one reader's rank, so anyone else gets a copy of their own.
        answer = edit_clicked if to.reader_id == interaction.user.id else reply_privately
        await answer(interaction, message)

    @slash("stats", translatable("A player's rating, record and titles"))
    @app_commands.describe(player=translatable("Whose (usually your own)"))
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        lang = language_of(interaction)
        user, guild_id = subject(interaction, player), venue(interaction).guild_id
        stats = await self.service.read(standings.stats, guild_id, user.id, self.service.now().unix)
        reader = await self.reader(interaction)
        message = stats_message(lang, Player(user.id, user.display_name), stats, reader)
        progress = await self.service.read(progress_of, guild_id, user.id)
        message = with_progress(lang, message, user.id, progress, reader.preferences)
        await reply(interaction, message, private=False)

    async def _page(
        self, interaction: Interaction, order: Order, month: Month, page: int
    ) -> Message:
        lang = language_of(interaction)
        if order not in self._orders:
            raise WordedError(
                lang.say("Skill needs the backgammon engine, which this bot does not have.")
            )
        guild_id, now = venue(interaction).guild_id, self.service.now().unix
        asked = (guild_id, interaction.user.id, order, month, page, now)
        view = await self.service.read(standings.leaderboard, *asked)
        if renamed := await self._renamed(interaction, view):
            await self.service.database.write_unsynced(standing_rows.rename, guild_id, renamed)
            view = await self.service.read(standings.leaderboard, *asked)
        return leaderboard_message(lang, view, await self.reader(interaction), self._orders)

    async def _renamed(self, interaction: Interaction, view: LeaderboardView) -> dict[int, str]:
        """Find who on the page has changed their name, and return the new names by user ID."""
        assert interaction.guild
        places = filter(None, [*view.board.places, view.board.own])
        stored = {place.standing.user_id: place.standing.name for place in places}
        user, now = interaction.user, self.service.now().unix
        names = await self._names.fetch(interaction.guild, stored.keys() - {user.id}, now)
        names[user.id] = user.display_name
        return {
            each: names[each] for each in stored if names.get(each, stored[each]) != stored[each]
        }
