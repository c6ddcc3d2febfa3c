"""Erasing a player who asks."""

from contextlib import suppress

from discord import Interaction

from bot.store import StorageError, matches
from bot.store.records import HOUR
from bot.tables import RefusedError, playing
from bot.ui import text
from bot.ui.controls import RED, button
from bot.ui.message import Message, update, whisper
from cogs.base import App, Cog, click, slash


class Privacy(Cog):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._erased_at: dict[int, float] = {}  # in the last hour, and in memory alone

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
        # Erasing also clears the limits on challenges, so it has a limit of its own.
        user_id, now = interaction.user.id, self.room.clock.now()
        self._erased_at = {user: at for user, at in self._erased_at.items() if now < at + HOUR}
        if user_id in self._erased_at:
            raise RefusedError("I erased you less than an hour ago. Ask again when it has passed.")
        await self.room.do(playing.forget, user_id)
        self._erased_at[user_id] = now
        self.app.runner.wake()  # to tell the opponents
        await update(interaction, Message("You are erased. Messages that I posted before remain."))
        with suppress(StorageError):  # SQLite reuses the log's space soon enough anyway
            await self.database.scrub()
