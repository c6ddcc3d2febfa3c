"""Erasing a player who asks."""

from discord import Interaction

from bot.app import App
from bot.chat.languages import language_of
from bot.chat.message import Message
from bot.chat.messages.erasure_message import EraseMe, erased_message, erasure_warning
from bot.chat.replies import edit_clicked, reply_privately
from bot.forgetting import Forgetting, UnwarnedError
from bot.language import translatable
from bot.store import erasure, match_rows
from cogs.base import Cog, click, slash
from cogs.router import Router


class Privacy(Cog):
    def __init__(self, app: App, router: Router) -> None:
        super().__init__(app, router)
        self._forgetting = Forgetting(app.service)

    @slash(
        "forget-me",
        translatable("Erase your ratings, settings and name from this bot, in every server"),
    )
    async def forget_me(self, interaction: Interaction) -> None:
        await reply_privately(interaction, await self._warning(interaction))

    @click
    async def erase(self, interaction: Interaction, to: EraseMe) -> None:
        warned_of = erasure.Sanctions(to.excluded, to.barred)
        try:
            await self._forgetting.forget(interaction.user.id, to.warned_at, warned_of)
        except UnwarnedError:
            await edit_clicked(interaction, await self._warning(interaction, again=True))
        else:
            self.router.stop_others(interaction)
            await edit_clicked(interaction, erased_message(language_of(interaction)))

    async def _warning(self, interaction: Interaction, again: bool = False) -> Message:
        playing = await self.service.read(match_rows.open_for, interaction.user.id)
        sanctions = await self.service.read(erasure.sanctions, interaction.user.id)
        lang = language_of(interaction)
        return erasure_warning(lang, len(playing), sanctions, interaction.id, again)
