"""Match reports, on matches played here and on files from elsewhere."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord
from discord import Interaction, app_commands

from bot.engine import EngineMissingError
from bot.formats import check_size, read_match
from bot.tables import finding
from bot.tables.coach import Progress, Review
from bot.tables.turnstile import Turnstile
from bot.ui.controls import address
from bot.ui.message import DISCORD_FAILURES, Message, update, whisper
from bot.ui.report import progress_message, report_message
from bot.ui.venue import request
from cogs.base import App, Cog, click, slash

_PROGRESS_SECONDS = 2


class Reports(Cog):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.coach = app.coach
        self._analyses = Turnstile("report", running=2, waiting=6)

    @slash("analyse", "Get a report on a match exported from another site or program")
    @app_commands.describe(file="A .mat, .txt, .xg or .bgf match file")
    async def analyse(self, interaction: Interaction, file: discord.Attachment) -> None:
        check_size(file.size)
        user_id = interaction.user.id

        async def read(progress: Progress) -> Review:
            record = await asyncio.to_thread(read_match, await file.read())
            return await self.coach.review_file(record, user_id, progress)

        review = await self._wait_for(interaction, read)
        kept = await self.coach.keep_upload(review, request(interaction).venue.guild_id, user_id)
        await whisper(
            interaction, await self._page(interaction, review, address("upload", kept), 0)
        )

    @click("upload")
    async def upload_page(self, interaction: Interaction, upload_id: str, page: str) -> None:
        review = await self.coach.upload(int(upload_id), interaction.user.id)
        to = address("upload", upload_id)
        await update(interaction, await self._page(interaction, review, to, int(page)))

    @click("report")
    async def report(self, interaction: Interaction, match_id: str, page: str = "") -> None:
        table = await self.database.read(finding.finished_table, request(interaction, match_id))
        review = await self.coach.stored_review(table) or await self._wait_for(
            interaction, partial(self.coach.review, table, interaction.user.id)
        )
        message = await self._page(interaction, review, address("report", match_id), int(page or 0))
        await (update if page else whisper)(interaction, message)

    async def _page(self, interaction: Interaction, review: Review, to: str, page: int) -> Message:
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

        async with self._analyses.admit(interaction.user.id) as turn:
            await interaction.response.defer(ephemeral=True, thinking=True)
            async with turn:
                task = asyncio.ensure_future(analysis(note))
                try:
                    while not (await asyncio.wait([task], timeout=_PROGRESS_SECONDS))[0]:
                        if latest:
                            with suppress(*DISCORD_FAILURES):
                                await whisper(interaction, latest.pop())
                    return task.result()
                finally:
                    task.cancel()
