"""Erasing a player who asks."""

from contextlib import suppress

from discord import Interaction

from bot.store import StorageError, matches
from bot.tables import playing
from bot.ui import text
from bot.ui.controls import RED, button
from bot.ui.message import Message, update, whisper
from cogs.base import Cog, click, slash


class Privacy(Cog):
    @slash("forget-me", "Erase your ratings, settings and name from this bot, in every server")
    async def forget_me(self, interaction: Interaction) -> None:
        playing_now = len(await self.database.read(matches.open_for, interaction.user.id))
        forfeit = f" You forfeit {text.count(playing_now, 'open match', 'open matches')}."
        words = (
            "This erases your ratings, record, settings and name, in every server, and **cannot be"
            f" undone**.{forfeit if playing_now else ''} Your opponents keep their results."
        )
        await whisper(interaction, Message(words, [[button("Erase me", "forget", RED)]]))

    @click("forget")
    async def forget(self, interaction: Interaction) -> None:
        await self.room.do(playing.forget, interaction.user.id)
        self.app.runner.wake()  # to tell the opponents
        await update(interaction, Message("You are erased. Messages that I posted before remain."))
        with suppress(StorageError):  # SQLite reuses the log's space soon enough anyway
            await self.database.scrub()
