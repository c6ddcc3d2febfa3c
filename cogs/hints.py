"""Advice on a position: hints in a game, and IDs from anywhere."""

from functools import partial

from discord import Interaction, app_commands

from bot.chat import text
from bot.chat.failures import DISCORD_FAILURES
from bot.chat.languages import language_of
from bot.chat.message import Message
from bot.chat.messages.coach.hint_message import HintAddress, hint_message, hint_taken
from bot.chat.messages.position_message import AnalysePosition
from bot.chat.replies import follow_up, reply, reply_privately
from bot.chat.venues import request
from bot.chat.worded_error import WordedError
from bot.formats import MAX_PASTED, read_position
from bot.language import translatable
from bot.model import LiveMatch, MatchStep
from bot.render.names import colour_names
from bot.rules import Situation
from cogs.base import Cog, click, slash


class Hints(Cog):
    @slash("hint", translatable("See the best plays or cube action, outside rated matches"))
    async def hint(self, interaction: Interaction) -> None:
        await self._hint(interaction)

    @click
    async def hint_clicked(self, interaction: Interaction, to: HintAddress) -> None:
        await self._hint(interaction, to.at)

    @slash("position", translatable("Draw an XGID or a GNU Backgammon ID"))
    @app_commands.rename(position_id="id")
    @app_commands.describe(
        position_id=translatable("Such as 4HPwATDgc/ABMA, or XGID=-b----E-C---eE---c-e----B-:…")
    )
    async def position(
        self, interaction: Interaction, position_id: app_commands.Range[str, 1, MAX_PASTED]
    ) -> None:
        message = await self.position_shown(interaction, read_position(position_id))
        await reply(interaction, message, private=False)

    @click
    async def analyse(self, interaction: Interaction, to: AnalysePosition) -> None:
        situation = read_position(to.xgid)
        await self._advise(interaction, situation, colour_names(language_of(interaction)))

    async def _hint(self, interaction: Interaction, at: MatchStep | None = None) -> None:
        live = await self.app.coach.advice.own_turn(request(interaction, at))
        names = text.names(language_of(interaction), live)
        await self._advise(interaction, live.match.situation, names)

    async def _advise(
        self, interaction: Interaction, situation: Situation, names: tuple[str, str]
    ) -> None:
        """Give advice privately, once every opponent who must hear of it has been told."""
        lang = language_of(interaction)
        defer = partial(interaction.response.defer, ephemeral=True, thinking=True)
        tell = partial(self._tell_opponent, interaction)
        hint = await self.app.coach.advice.give(request(interaction), situation, defer, tell)
        preferences = (await self.reader(interaction)).preferences
        await reply_privately(interaction, hint_message(lang, situation, hint, preferences, names))

    async def _tell_opponent(self, interaction: Interaction, live: LiveMatch) -> None:
        """Say in a match's channel that the caller took a hint.

        This is not a post, because the hint has to wait for it.
        """
        lang, seat = language_of(interaction), live.side_of(interaction.user.id)
        names = text.names(lang, live)
        taken = Message(hint_taken(lang, names[seat]))
        try:
            if live.venue.replies_only and live.venue.channel_id == interaction.channel_id:
                # A follow-up would take the place of the private answer, if that were still empty.
                await reply_privately(interaction, lang.say("One moment: I am looking at that."))
                await follow_up(interaction, taken)
            else:
                await self.app.channels.send(live.venue, taken)
        except DISCORD_FAILURES:
            raise WordedError(
                lang.say(
                    "I cannot give that advice, because it would help in your game with {opponent}"
                    " and I could not tell them. The game is at {link}",
                    opponent=text.bold(names[1 - seat]),
                    link=text.link(live.venue),
                )
            ) from None
