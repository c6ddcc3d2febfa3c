"""Reports on matches played here and on uploaded files, and the progress that they add up to."""

import asyncio
from functools import partial

import discord
from discord import Interaction, app_commands

from bot.chat.controls import MOST_OPTIONS
from bot.chat.error_replies import explain
from bot.chat.failures import DISCORD_FAILURES
from bot.chat.languages import language_of
from bot.chat.message import Message
from bot.chat.messages.coach.mistake_message import mistake_message
from bot.chat.messages.coach.progress_message import OpenProgress, progress_message
from bot.chat.messages.coach.report_message import (
    ClaimSide,
    OpenReport,
    ReportMistake,
    ReportSummary,
    report_message,
)
from bot.chat.messages.coach.upload_message import (
    LATE_MATCH,
    LATE_UPLOAD,
    lost_upload_message,
    uploads_message,
    waiting_message,
)
from bot.chat.replies import edit_clicked, reply_privately
from bot.chat.venues import request, venue
from bot.chat.waiting import Waiting
from bot.chat.worded_error import WordedError
from bot.coach.progress import read_progress
from bot.coach.review import Review, read_review
from bot.engine import EngineError
from bot.formats import check_size
from bot.language import Language, translatable
from bot.model import DIRECT
from bot.rules import Situation
from cogs.base import Cog, click, slash


class Reports(Cog):
    @slash("analyse", translatable("Get a report on a match exported from another site or program"))
    @app_commands.describe(
        file=translatable(
            "A .mat, .txt, .sgf, .xg, .xgp or .bgf file, or a zip. Leave it out for earlier reports"
        )
    )
    async def analyse(
        self, interaction: Interaction, file: discord.Attachment | None = None
    ) -> None:
        lang, uploads = language_of(interaction), self.app.coach.uploads
        if not file:
            kept = await uploads.kept(interaction.user.id, MOST_OPTIONS)
            await reply_privately(interaction, uploads_message(lang, kept))
            return
        check_size(file.size)
        wait = Waiting(interaction, partial(waiting_message, lang), lang.say(LATE_UPLOAD))
        download = partial(_download, lang, file)
        try:
            found = await wait.until(
                uploads.analyse(request(interaction), download, wait.acknowledge, wait.count)
            )
        except EngineError as error:
            await wait.deliver(Message(explain(lang, error)))
        except asyncio.CancelledError:
            if wait.is_late:  # the router's own answer would no longer arrive
                await wait.deliver(lost_upload_message(lang, interaction.created_at.timestamp()))
            raise
        else:
            if isinstance(found, Situation):
                await wait.deliver(await self.position_shown(interaction, found))
            else:
                await wait.deliver(await self._summary(interaction, found))

    @click
    async def report(self, interaction: Interaction, to: OpenReport) -> None:
        lang, reports = language_of(interaction), self.app.coach.reports
        wait = Waiting(interaction, partial(waiting_message, lang), lang.say(LATE_MATCH))
        review = await wait.until(
            reports.open(request(interaction), to.match_id, wait.acknowledge, wait.count)
        )
        if not wait.is_late:
            await reply_privately(interaction, await self._summary(interaction, review))

    @click
    async def summary(self, interaction: Interaction, to: ReportSummary) -> None:
        review = await self.service.read(read_review, request(interaction), to.report_id)
        await edit_clicked(interaction, await self._summary(interaction, review))

    @click
    async def mistake(self, interaction: Interaction, to: ReportMistake) -> None:
        review = await self.service.read(read_review, request(interaction), to.report_id)
        guard = await self.app.coach.guard(request(interaction))
        preferences = (await self.reader(interaction)).preferences
        in_server = venue(interaction).guild_id != DIRECT
        page = mistake_message(
            language_of(interaction), review, to.seat, to.place, guard, preferences, in_server
        )
        await edit_clicked(interaction, page)

    @click
    async def claim(self, interaction: Interaction, to: ClaimSide) -> None:
        review = await self.app.coach.uploads.claim(request(interaction), to.report_id, to.seat)
        await edit_clicked(interaction, await self._summary(interaction, review))

    @click
    async def progress(self, interaction: Interaction, to: OpenProgress) -> None:
        progress = await self.service.read(read_progress, request(interaction), to.user_id)
        preferences = (await self.reader(interaction)).preferences
        message = progress_message(language_of(interaction), to.user_id, progress, preferences)
        await reply_privately(interaction, message)

    async def _summary(self, interaction: Interaction, review: Review) -> Message:
        preferences = (await self.reader(interaction)).preferences
        return report_message(language_of(interaction), review, preferences)


async def _download(lang: Language, file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except DISCORD_FAILURES:
        words = lang.say("I could not fetch that file from Discord. Send it again.")
        raise WordedError(words) from None
