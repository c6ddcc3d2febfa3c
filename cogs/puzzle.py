"""The puzzle of the day, and positions that players put to the channel."""

from functools import partial

from discord import Interaction

from bot.chat.languages import language_of
from bot.chat.messages.practice.puzzle_message import (
    OpenPuzzle,
    PutToChannel,
    PuzzleAnswer,
    private_message,
    public_message,
)
from bot.chat.replies import edit_clicked, keep_waiting, reply_once, reply_privately
from bot.chat.venues import everyone_sees, request, venue
from bot.coach import puzzles, solving
from bot.coach.marking import Solution
from bot.coach.puzzles import Puzzle
from bot.formats import read_position
from bot.language import translatable
from cogs.base import Cog, click, slash


class PuzzleCommands(Cog):
    @slash("puzzle", translatable("Solve this server's puzzle of the day"), servers_only=True)
    async def puzzle(self, interaction: Interaction) -> None:
        service, guild_id = self.service, venue(interaction).guild_id
        puzzle = await service.read(puzzles.todays, guild_id, service.now().unix)
        puzzle = puzzle or await service.run(puzzles.set_todays, guild_id)
        if await service.read(puzzles.needs_posting, puzzle, venue(interaction)):
            await self._post(interaction, puzzle)
        else:
            await self.open_clicked(interaction, OpenPuzzle(puzzle.id))

    @click
    async def open_clicked(self, interaction: Interaction, to: OpenPuzzle) -> None:
        reader, now = await self.reader(interaction), self.service.now().unix
        attempt = await self.service.read(puzzles.attempt, request(interaction), to.puzzle_id, now)
        await reply_privately(
            interaction, private_message(language_of(interaction), attempt, reader.preferences, now)
        )

    @click
    async def answer(self, interaction: Interaction, to: PuzzleAnswer) -> None:
        asked, preferences = request(interaction), (await self.reader(interaction)).preferences
        now = self.service.now().unix
        attempt = await self.service.read(puzzles.attempt, asked, to.puzzle_id, now)
        if to.is_final(preferences) and not attempt.answer:
            solution, wait = attempt.puzzle.solution, partial(keep_waiting, interaction)
            choice = to.choice(solution.situation)
            marked = await solving.mark(self.app.engine, solution, choice, asked.user_id, wait)
            attempt = await self.service.run(puzzles.answer, asked, to.puzzle_id, marked)
        now = self.service.now().unix
        await edit_clicked(
            interaction, private_message(language_of(interaction), attempt, preferences, now, to)
        )

    @click
    async def put(self, interaction: Interaction, to: PutToChannel) -> None:
        asked, situation = request(interaction), read_position(to.xgid)
        await self.service.read(puzzles.check_may_put, asked, situation, self.service.now().unix)
        wait = partial(keep_waiting, interaction)
        hint = await self.app.coach.advice.give(asked, situation, wait)
        await self.service.read(puzzles.check_not_in_play, asked.venue.guild_id, situation)
        puzzle = await self.service.run(puzzles.put, asked, Solution(situation, hint))
        await self._post(interaction, puzzle)

    async def _post(self, interaction: Interaction, puzzle: Puzzle) -> None:
        shown = await self.service.read(puzzles.with_previous, puzzle)
        message_id = await reply_once(
            interaction, public_message(language_of(interaction), *shown, self.service.now().unix)
        )
        here, is_public = venue(interaction), everyone_sees(interaction)
        await self.service.run_unsynced(
            puzzles.record_answer_shown, puzzle, here, message_id, is_public
        )
