"""Going over one's own mistakes."""

from functools import partial

from discord import Interaction

from bot.chat.languages import language_of
from bot.chat.message import Message
from bot.chat.messages.practice.drill_message import (
    DrillAnswer,
    NextDrill,
    drill_message,
    drilled_message,
    no_drill_message,
)
from bot.chat.replies import edit_clicked, keep_waiting, reply_privately
from bot.chat.venues import request, venue
from bot.coach import drills
from bot.engine import EngineMissingError
from bot.language import translatable
from bot.model import DIRECT
from cogs.base import Cog, click, slash


class DrillCommands(Cog):
    @slash("drill", translatable("Try again at a position that you got wrong"))
    async def drill(self, interaction: Interaction) -> None:
        await reply_privately(interaction, await self._next(interaction))

    @click
    async def next_clicked(self, interaction: Interaction, to: NextDrill) -> None:
        await edit_clicked(interaction, await self._next(interaction))

    @click
    async def answer(self, interaction: Interaction, to: DrillAnswer) -> None:
        lang = language_of(interaction)
        user_id, reader = interaction.user.id, await self.reader(interaction)
        asked, now = request(interaction), self.service.now().unix
        drill = await self.service.read(drills.reopen, asked, to.mistake_id, to.tries, now)
        if not to.is_final(reader.preferences):
            await edit_clicked(interaction, drill_message(lang, drill, reader, to))
            return
        choice, wait = to.choice(drill.mistake.situation), partial(keep_waiting, interaction)
        drilled = await drills.answer(self.service, self.app.engine, user_id, drill, choice, wait)
        await edit_clicked(
            interaction, drilled_message(lang, drill, drilled, reader, _in_server(interaction))
        )

    async def _next(self, interaction: Interaction) -> Message:
        lang = language_of(interaction)
        if not self.app.engine.available:
            raise EngineMissingError
        drill = await drills.next_drill(self.service, request(interaction))
        if isinstance(drill, drills.NoDrill):
            return no_drill_message(lang, drill, _in_server(interaction))
        return drill_message(lang, drill, await self.reader(interaction))


def _in_server(interaction: Interaction) -> bool:
    return venue(interaction).guild_id != DIRECT
