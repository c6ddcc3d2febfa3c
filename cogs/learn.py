"""Learning the game and the bot: the pages of `/help` and `/rules`, and the lessons of `/learn`."""

from discord import Interaction

from bot.chat.languages import language_of
from bot.chat.messages.help_pages import HelpPage, help_page
from bot.chat.messages.practice.lesson_message import (
    LessonAnswer,
    closing_page,
    hidden_lesson,
    introduction,
    lesson_message,
)
from bot.chat.replies import edit_clicked, reply_privately
from bot.chat.venues import request
from bot.coach.lessons import LESSONS
from bot.language import translatable
from cogs.base import Cog, click, slash


class Learn(Cog):
    @slash("help", translatable("How to play here, and every command"))
    async def help(self, interaction: Interaction) -> None:
        await reply_privately(interaction, help_page(language_of(interaction), "help", 0))

    @slash("rules", translatable("Learn backgammon in two minutes"))
    async def rules(self, interaction: Interaction) -> None:
        await reply_privately(interaction, help_page(language_of(interaction), "rules", 0))

    @click
    async def turn_page(self, interaction: Interaction, to: HelpPage) -> None:
        await edit_clicked(interaction, help_page(language_of(interaction), to.subject, to.page))

    @slash("learn", translatable("Never played? Learn by doing, in five minutes"))
    async def learn(self, interaction: Interaction) -> None:
        await reply_privately(interaction, introduction(language_of(interaction)))

    @click
    async def answer(self, interaction: Interaction, to: LessonAnswer) -> None:
        lang = language_of(interaction)
        guard = await self.app.coach.guard(request(interaction))
        if to.lesson >= len(LESSONS):
            message = closing_page(lang, self.app.engine.available)
        elif hidden := guard.why_hidden(LESSONS[to.lesson].situation.position):
            message = hidden_lesson(lang, to, hidden)
        else:
            message = lesson_message(lang, to, await self.reader(interaction))
        await edit_clicked(interaction, message)
