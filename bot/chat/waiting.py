"""Keeping a user informed while slow work runs, for as long as Discord allows."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from discord import Interaction

from bot.chat.failures import DISCORD_FAILURES, REQUEST_SECONDS
from bot.chat.message import Message
from bot.chat.replies import reply_privately
from bot.model import MINUTE

T = TypeVar("T")

_UPDATE_SECONDS = 2
_ANSWER_SECONDS = 14 * MINUTE  # Discord allows fifteen


class Waiting:
    """One private answer that shows progress. `when_late` is its last word, if time runs out."""

    def __init__(
        self, interaction: Interaction, progress: Callable[[int, int], Message], when_late: str
    ) -> None:
        self._interaction, self._progress, self._when_late = interaction, progress, when_late
        self._unshown: list[tuple[int, int]] = []
        self.is_late = False

    async def acknowledge(self) -> None:
        await self._interaction.response.defer(ephemeral=True, thinking=True)

    def count(self, done: int, total: int) -> None:
        self._unshown = [(done, total)]

    async def until(self, work: Awaitable[T]) -> T:
        clock = asyncio.get_running_loop().time
        deadline, task = clock() + _ANSWER_SECONDS, asyncio.ensure_future(work)
        try:
            while not self.is_late and not (await asyncio.wait([task], timeout=_UPDATE_SECONDS))[0]:
                self.is_late = clock() >= deadline
                with suppress(*DISCORD_FAILURES):
                    if self.is_late:
                        await reply_privately(self._interaction, self._when_late)
                    elif self._unshown:
                        shown = self._progress(*self._unshown.pop())
                        await reply_privately(self._interaction, shown)
            return await task
        finally:
            task.cancel()

    async def deliver(self, message: Message) -> None:
        """As the answer or, once that has expired, in a direct message if the user takes them."""
        if not self.is_late:
            await reply_privately(self._interaction, message)
            return
        with suppress(*DISCORD_FAILURES):
            async with asyncio.timeout(REQUEST_SECONDS):
                await self._interaction.user.send(**await message.fields())
