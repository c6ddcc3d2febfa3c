"""Learning the game by playing small positions."""

from discord import Interaction

from bot.chat.languages import language_of
from bot.chat.messages.practice.lesson_message import (
    LessonAnswer,
    closing_page,
    hidden_lesson,
    introduction,
    lesson_message,
)
from bot.chat.replies import edit_clicked, reply_privately
from bot.coach.lessons import LESSONS
from cogs.base import Cog, click, slash


class Learn(Cog):
    @slash("learn", "Never played? Learn by doing, in five minutes")
    async def learn(self, interaction: Interaction) -> None:
        await reply_privately(interaction, introduction(language_of(interaction)))

    @click
    async def answer(self, interaction: Interaction, to: LessonAnswer) -> None:
        guard = await self.app.coach.guard(interaction.user.id)
        if to.lesson >= len(LESSONS):
            message = closing_page(language_of(interaction), self.app.engine.available)
        elif guard.hides(LESSONS[to.lesson].situation.position):
            message = hidden_lesson(language_of(interaction), to)
        else:
            message = lesson_message(language_of(interaction), to, await self.reader(interaction))
        await edit_clicked(interaction, message)
