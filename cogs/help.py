"""The pages of `/help` and `/rules`."""

from discord import Interaction

from bot.chat.languages import language_of
from bot.chat.messages.help_pages import HelpPage, help_page
from bot.chat.replies import edit_clicked, reply_privately
from cogs.base import Cog, click, slash


class Help(Cog):
    @slash("help", "How to play here, and every command")
    async def help(self, interaction: Interaction) -> None:
        await reply_privately(interaction, help_page(language_of(interaction), "help", 0))

    @slash("rules", "Learn backgammon in two minutes")
    async def rules(self, interaction: Interaction) -> None:
        await reply_privately(interaction, help_page(language_of(interaction), "rules", 0))

    @click
    async def turn_page(self, interaction: Interaction, to: HelpPage) -> None:
        await edit_clicked(interaction, help_page(language_of(interaction), to.subject, to.page))
