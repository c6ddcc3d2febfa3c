"""Match reports, on matches played here and on files from elsewhere."""

from functools import partial

import discord
from discord import Interaction, app_commands

from bot.chat.controls import MOST_OPTIONS
from bot.chat.failures import DISCORD_FAILURES
from bot.chat.languages import language_of
from bot.chat.message import Message
from bot.chat.messages.coach.mistake_message import mistake_message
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
    uploads_message,
    waiting_message,
)
from bot.chat.replies import edit_clicked, reply_privately
from bot.chat.venues import request, venue
from bot.chat.waiting import Waiting
from bot.coach.review import Review, read_review
from bot.engine import EngineError
from bot.formats import check_size
from bot.matches import RefusedError
from bot.model import DIRECT
from cogs.base import Cog, click, slash


class Reports(Cog):
    @slash("analyse", "Get a report on a match exported from another site or program")
    @app_commands.describe(
        file="A .mat, .txt, .sgf, .xg or .bgf file, zipped or not. Leave it out for earlier reports"
    )
    async def analyse(
        self, interaction: Interaction, file: discord.Attachment | None = None
    ) -> None:
        uploads = self.app.coach.uploads
        if not file:
            kept = await uploads.kept(interaction.user.id, MOST_OPTIONS)
            await reply_privately(interaction, uploads_message(language_of(interaction), kept))
            return
        check_size(file.size)
        wait = Waiting(interaction, partial(waiting_message, language_of(interaction)), LATE_UPLOAD)
        download = partial(_download, file)
        try:
            review = await wait.until(
                uploads.analyse(request(interaction), download, wait.acknowledge, wait.count)
            )
        except EngineError as error:
            await wait.deliver(Message(str(error)))
        else:
            await wait.deliver(await self._summary(interaction, review))

    @click
    async def report(self, interaction: Interaction, to: OpenReport) -> None:
        wait, reports = (
            Waiting(interaction, partial(waiting_message, language_of(interaction)), LATE_MATCH),
            self.app.coach.reports,
        )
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
        guard = await self.app.coach.guard(interaction.user.id)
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

    async def _summary(self, interaction: Interaction, review: Review) -> Message:
        return report_message(
            language_of(interaction), review, (await self.reader(interaction)).preferences
        )


async def _download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except DISCORD_FAILURES:
        raise RefusedError("I could not fetch that file from Discord. Send it again.") from None
