"""Advice on a position: hints in a game, and IDs from anywhere."""

from discord import Interaction, app_commands

from bot.chat import text
from bot.chat.messages.hint_message import AnalysePosition, hint_message, position_message
from bot.chat.replies import reply, reply_privately
from bot.engine import EngineMissingError
from bot.formats import read_position
from bot.matches import RefusedError
from bot.rules import Situation
from cogs.base import Cog, click, slash


class Hints(Cog):
    @slash("hint", "See the best plays or cube action, outside rated matches")
    async def hint(self, interaction: Interaction) -> None:
        live, seat = await self.seated(interaction)
        if live.terms.rated:
            raise RefusedError("There are no hints in a rated match. Its report comes at the end.")
        if seat != live.match.situation.to_act:
            raise RefusedError("It is not your turn, so there is nothing to hint at.")
        await self._advise(interaction, live.match.situation, live.names)

    @slash("position", "Draw an XGID or a GNU Backgammon ID")
    @app_commands.rename(position_id="id")
    @app_commands.describe(
        position_id="Such as 4HPwATDgc/ABMA, or XGID=-b----E-C---eE---c-e----B-:…"
    )
    async def position(self, interaction: Interaction, position_id: str) -> None:
        situation, reader = read_position(position_id), await self.reader(interaction)
        await reply(interaction, position_message(situation, reader.preferences), private=False)

    @click
    async def analyse(self, interaction: Interaction, to: AnalysePosition) -> None:
        await self._advise(interaction, read_position(to.xgid), ("White", "Black"))

    async def _advise(
        self, interaction: Interaction, situation: Situation, names: tuple[str, str]
    ) -> None:
        coach, user = self.app.coach, interaction.user
        if not coach.engine.available:
            raise EngineMissingError
        helped = await coach.permit(user.id, situation.position)
        await interaction.response.defer(ephemeral=True, thinking=True)
        hint = await coach.engine.hint(situation, user.id)
        for live in helped:
            words = f"💡 {text.bold(live.names[live.side_of(user.id)])} took a hint."
            if not await self.app.channels.say(live.venue, words):
                raise RefusedError(
                    "I could not tell your opponent of the hint, so I cannot give it."
                )
        reader = await self.reader(interaction)
        await reply_privately(interaction, hint_message(situation, hint, reader.preferences, names))
