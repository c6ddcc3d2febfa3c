"""A finished match's dice, file and replays."""

import asyncio

from discord import Interaction

from bot.app import App
from bot.chat import text
from bot.chat.languages import language_of
from bot.chat.messages.matches import record_message
from bot.chat.messages.matches.record_message import Download, Replay, VerifyDice
from bot.chat.replies import reply_privately
from bot.chat.venues import request
from bot.chat.worded_error import WordedError
from bot.formats import MatchRecord
from bot.language import Language
from bot.matches import lookup, match_log
from bot.matches.admission import Admission
from bot.model import LiveMatch
from bot.render.gif import LONGEST_REPLAY
from bot.store import match_rows
from cogs.base import Cog, click
from cogs.router import Router


class Records(Cog):
    def __init__(self, app: App, router: Router) -> None:
        super().__init__(app, router)
        self._replays = Admission("replay", running=1, waiting=8)

    @click
    async def verify(self, interaction: Interaction, to: VerifyDice) -> None:
        lang = language_of(interaction)
        live = await self._finished(interaction, to.match_id)
        throws = await self.service.read(match_log.check_dice, live)
        await reply_privately(interaction, record_message.verify_message(lang, live, throws))

    @click
    async def download(self, interaction: Interaction, to: Download) -> None:
        lang = language_of(interaction)
        live = await self._finished(interaction, to.match_id)
        message = record_message.download_message(lang, live, await self._record(lang, live))
        await reply_privately(interaction, message)

    @click
    async def replay(self, interaction: Interaction, to: Replay) -> None:
        lang = language_of(interaction)
        live = await self._finished(interaction, to.match_id)
        with self._replays.admit(interaction.user.id) as turn:
            record = await self._record(lang, live)
            if len(record.games) > 1 and to.game is None:
                await reply_privately(interaction, record_message.games_menu(lang, live, record))
                return
            index = to.game or 0
            if index >= len(record.games):
                raise WordedError(lang.say("That game is no longer on record."))
            if len(record.games[index].entries) > LONGEST_REPLAY:
                raise WordedError(
                    lang.plural(
                        "That game has over {count} turn, too many to replay.",
                        "That game has over {count} turns, too many to replay.",
                        LONGEST_REPLAY,
                    )
                )
            reader = await self.reader(interaction)
            await interaction.response.defer(ephemeral=True, thinking=True)
            async with turn:
                message = await record_message.replay_message(lang, live, record, index, reader)
            await reply_privately(interaction, message)

    async def _finished(self, interaction: Interaction, match_id: int) -> LiveMatch:
        return await self.service.read(lookup.finished_match, request(interaction), match_id)

    async def _record(self, lang: Language, live: LiveMatch) -> MatchRecord:
        log = await self.service.read(match_rows.log, live.id)
        return await asyncio.to_thread(match_log.record, live, log, text.names(lang, live))
