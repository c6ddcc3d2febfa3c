"""Match reports, on matches played here and on files from elsewhere."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord
from discord import Interaction, app_commands

from bot.app import App
from bot.chat.address import Address
from bot.chat.failures import DISCORD_FAILURES
from bot.chat.message import Message
from bot.chat.messages.report_message import (
    OpenReport,
    UploadPage,
    progress_message,
    report_message,
)
from bot.chat.replies import reply_privately, update
from bot.chat.venues import request
from bot.coach.coach import Progress, Review
from bot.engine import EngineMissingError
from bot.formats import check_size, read_match
from bot.matches import lookup
from bot.matches.admission import Admission
from cogs.base import Cog, click, slash
from cogs.router import Router

_PROGRESS_SECONDS = 2


class Reports(Cog):
    def __init__(self, app: App, router: Router) -> None:
        super().__init__(app, router)
        self.coach = app.coach
        self._analyses = Admission("report", running=2, waiting=6)

    @slash("analyse", "Get a report on a match exported from another site or program")
    @app_commands.describe(file="A .mat, .txt, .xg or .bgf match file")
    async def analyse(self, interaction: Interaction, file: discord.Attachment) -> None:
        check_size(file.size)
        user_id = interaction.user.id

        async def read(progress: Progress) -> Review:
            record = await asyncio.to_thread(read_match, await file.read())
            return await self.coach.review_file(record, user_id, progress)

        review = await self._wait_for(interaction, read)
        await self.coach.keep_upload(review, request(interaction))
        await reply_privately(
            interaction,
            await self._page(interaction, review, partial(UploadPage, interaction.id), 0),
        )

    @click
    async def upload_page(self, interaction: Interaction, to: UploadPage) -> None:
        review = await self.coach.upload(to.upload_id, interaction.user.id)
        pages = partial(UploadPage, to.upload_id)
        await update(interaction, await self._page(interaction, review, pages, to.page))

    @click
    async def report(self, interaction: Interaction, to: OpenReport) -> None:
        live = await self.service.read(lookup.finished_match, request(interaction), to.match_id)
        review = await self.coach.stored_review(live) or await self._wait_for(
            interaction, partial(self.coach.review, live, interaction.user.id)
        )
        message = await self._page(interaction, review, partial(OpenReport, live.id), to.page or 0)
        await (reply_privately if to.page is None else update)(interaction, message)

    async def _page(
        self, interaction: Interaction, review: Review, to: Callable[[int], Address], page: int
    ) -> Message:
        if page:  # a mistake's page gives the best play, like a hint
            position = review.report.mistakes[page - 1].situation.position
            await self.coach.permit(interaction.user.id, position)
        return report_message(review, page, to, (await self.reader(interaction)).preferences)

    async def _wait_for(
        self, interaction: Interaction, analysis: Callable[[Progress], Awaitable[Review]]
    ) -> Review:
        """Run an analysis, showing its progress in a deferred answer."""
        if not self.coach.engine.available:
            raise EngineMissingError
        latest: list[Message] = []

        def note(done: int, total: int) -> None:
            latest[:] = [progress_message(done, total)]

        with self._analyses.admit(interaction.user.id) as turn:
            await interaction.response.defer(ephemeral=True, thinking=True)
            async with turn:
                task = asyncio.ensure_future(analysis(note))
                try:
                    while not (await asyncio.wait([task], timeout=_PROGRESS_SECONDS))[0]:
                        if latest:
                            with suppress(*DISCORD_FAILURES):
                                await reply_privately(interaction, latest.pop())
                    return task.result()
                finally:
                    task.cancel()
