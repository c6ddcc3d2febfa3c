"""Teaching someone who has never played."""

from discord import Interaction

from bot.ui.message import update, whisper
from bot.ui.teaching import lesson
from cogs.base import Cog, click, slash


class Teaching(Cog):
    @slash("help", "How to play here, and every command")
    async def help(self, interaction: Interaction) -> None:
        await whisper(interaction, lesson("help", 0))

    @slash("rules", "Learn backgammon in two minutes")
    async def rules(self, interaction: Interaction) -> None:
        await whisper(interaction, lesson("rules", 0))

    @click("lesson")
    async def turn_page(self, interaction: Interaction, subject: str, page: str) -> None:
        await update(interaction, lesson(subject, int(page)))
