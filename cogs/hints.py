"""Advice on a position: hints in a game, and IDs from anywhere."""

from functools import partial

from discord import Interaction, app_commands

from bot.chat.languages import language_of
from bot.chat.messages.coach.hint_message import (
    HintAddress,
    hint_message,
    hint_taken,
)
from bot.chat.messages.position_message import AnalysePosition, position_message
from bot.chat.replies import reply, reply_privately
from bot.chat.venues import request, venue
from bot.coach import puzzles
from bot.formats import MAX_PASTED, read_position
from bot.matches import RefusedError
from bot.model import DIRECT, MatchStep
from bot.rules import Situation
from cogs.base import Cog, click, slash


class Hints(Cog):
    @slash("hint", "See the best plays or cube action, outside rated matches")
    async def hint(self, interaction: Interaction) -> None:
        await self._hint(interaction)

    @click
    async def hint_clicked(self, interaction: Interaction, to: HintAddress) -> None:
        await self._hint(interaction, to.at)

    @slash("position", "Draw an XGID or a GNU Backgammon ID")
    @app_commands.rename(position_id="id")
    @app_commands.describe(
        position_id="Such as 4HPwATDgc/ABMA, or XGID=-b----E-C---eE---c-e----B-:…"
    )
    async def position(
        self, interaction: Interaction, position_id: app_commands.Range[str, 1, MAX_PASTED]
    ) -> None:
        situation, reader = read_position(position_id), await self.reader(interaction)
        in_server = venue(interaction).guild_id != DIRECT
        message = position_message(
            language_of(interaction), situation, reader.preferences, in_server
        )
        await reply(interaction, message, private=False)

    @click
    async def analyse(self, interaction: Interaction, to: AnalysePosition) -> None:
        situation, now = read_position(to.xgid), self.service.now().unix
        await self.service.read(puzzles.check_not_unanswered, request(interaction), situation, now)
        await self._advise(interaction, situation, ("White", "Black"))

    async def _hint(self, interaction: Interaction, at: MatchStep | None = None) -> None:
        live = await self.app.coach.advice.own_turn(request(interaction, at))
        await self._advise(interaction, live.match.situation, live.names)

    async def _advise(
        self, interaction: Interaction, situation: Situation, names: tuple[str, str]
    ) -> None:
        user_id = interaction.user.id
        defer = partial(interaction.response.defer, ephemeral=True, thinking=True)
        hint, to_tell = await self.app.coach.advice.give(user_id, situation, defer)
        for live in to_tell:
            words = hint_taken(language_of(interaction), live.names[live.side_of(user_id)])
            if not await self.app.channels.say(live.venue, words):
                raise RefusedError(
                    "I could not tell your opponent of the hint, so I cannot give it."
                )
        reader = await self.reader(interaction)
        await reply_privately(
            interaction,
            hint_message(language_of(interaction), situation, hint, reader.preferences, names),
        )
