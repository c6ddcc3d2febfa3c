"""Posting the daily puzzle where a manager asked, and keeping every puzzle's message true."""

from bot.app import App
from bot.chat.failures import DISCORD_FAILURES, is_final
from bot.chat.messages.practice.puzzle_message import public_message
from bot.chat.open_channels import open_to_everyone
from bot.coach import puzzles
from bot.jobs.job import Job
from bot.jobs.scheduler import Scheduler
from bot.model import MINUTE, Venue
from bot.store import puzzle_post_rows

_RETRY = MINUTE  # soon enough for Discord to remember the nonce
_RETRY_WITHOUT_SERVER = 15 * MINUTE
_AT_A_TIME = 2  # every server's day ends at once, and games must not wait behind that


class PuzzlePosts(Job):
    def __init__(self, app: App) -> None:
        service = app.service
        self._daily = Scheduler(
            service,
            puzzle_post_rows.soonest_daily,
            self._post,
            "Posting the puzzle in server",
            most_at_once=_AT_A_TIME,
        )
        self._edits = Scheduler(
            service,
            puzzle_post_rows.soonest_edits,
            self._edit,
            "Editing puzzle message",
            most_at_once=_AT_A_TIME,
        )
        super().__init__(app, self._daily, self._edits)
        self._note = service.database.write_unsynced
        service.listen(puzzles.PostsChanged, lambda _: self.start())

    async def _post(self, guild_id: int) -> None:
        service, guild = self.service, self.app.client.get_guild(guild_id)
        if not (channel_id := await service.read(puzzle_post_rows.daily_channel, guild_id)):
            return
        venue, now = Venue(guild_id, channel_id), service.now().unix
        if not guild or guild.unavailable:
            await self._note(puzzle_post_rows.post_later, venue, now + _RETRY_WITHOUT_SERVER)
            return
        puzzle = await service.run(puzzles.set_todays, guild_id, open_to_everyone(guild))
        next_post = puzzle.closes_at
        if puzzle.id not in await service.read(puzzle_post_rows.puzzles_in, channel_id):
            message = public_message(
                self.app.language, *await service.read(puzzles.with_previous, puzzle), now
            )
            try:
                sent = await self.app.channels.send(venue, message, str(puzzle.id ^ channel_id))
            except DISCORD_FAILURES as error:
                next_post = next_post if is_final(error) else now + _RETRY
            else:
                await service.run_unsynced(puzzles.record_post, puzzle, venue, sent)
        await self._note(puzzle_post_rows.post_later, venue, next_post)

    async def _edit(self, message_id: int) -> None:
        now = self.service.now().unix
        # Put off before it is read, so that an answer that comes during the edit brings another.
        if not (post := await self._note(puzzle_post_rows.put_off, message_id, now + _RETRY)):
            return
        puzzle_id, channel_id = post
        puzzle = await self.service.read(puzzles.by_id, puzzle_id)
        message = public_message(
            self.app.language, *await self.service.read(puzzles.with_previous, puzzle), now
        )
        venue, finished = Venue(puzzle.guild_id, channel_id), now >= puzzle.closes_at
        try:
            await self.app.channels.edit(
                venue, message_id, message._replace(attachment=None), keep_files=True
            )
        except DISCORD_FAILURES as error:
            if not (finished := is_final(error)):
                return
        if finished:
            await self._note(puzzle_post_rows.remove, message_id)
        else:
            await self._note(puzzle_post_rows.record_edited, message_id, puzzle.closes_at)
