"""Keeping a user informed while slow work runs, for as long as Discord allows."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from discord import Client, Interaction, Object, RateLimited

from bot.chat.failures import DISCORD_FAILURES, REQUEST_SECONDS
from bot.chat.message import Message
from bot.chat.replies import reply_privately
from bot.model import MINUTE

_UPDATE_SECONDS = 2
_ANSWER_SECONDS = 14 * MINUTE  # Discord allows fifteen


class Waiting:
    """Shows the progress of slow work in one private answer.

    Shortly before Discord stops allowing edits, the answer is replaced by `when_late`.
    """

    def __init__(
        self, interaction: Interaction, progress: Callable[[int, int], Message], when_late: str
    ) -> None:
        self._interaction, self._progress, self._when_late = interaction, progress, when_late
        self._unshown: tuple[int, int] | None = None
        self.is_late = False

    async def acknowledge(self) -> None:
        await self._interaction.response.defer(ephemeral=True, thinking=True)

    def count(self, done: int, total: int) -> None:
        """Note how far the work has got, for the next update to show."""
        self._unshown = done, total

    async def until[T](self, work: Awaitable[T]) -> T:
        """Wait for the work and return its result. Cancelling the wait cancels the work."""
        clock = asyncio.get_running_loop().time
        deadline, task = clock() + _ANSWER_SECONDS, asyncio.ensure_future(work)
        try:
            while not self.is_late and not (await asyncio.wait([task], timeout=_UPDATE_SECONDS))[0]:
                self.is_late = clock() >= deadline
                with suppress(*DISCORD_FAILURES):
                    if self.is_late:
                        await reply_privately(self._interaction, self._when_late)
                    elif self._unshown:
                        shown, self._unshown = self._progress(*self._unshown), None
                        await reply_privately(self._interaction, shown)
            return await task
        finally:
            task.cancel()

    async def deliver(self, message: Message) -> None:
        """Send the result as the answer or, if that has expired, try a direct message."""
        if self.is_late:
            await try_direct_message(self._interaction.client, self._interaction.user.id, message)
        else:
            await reply_privately(self._interaction, message)


async def try_direct_message(client: Client, user_id: int, message: Message) -> None:
    """Send a user a direct message. A failure is ignored, since many users allow none."""
    with suppress(*DISCORD_FAILURES):
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                channel = await client.create_dm(Object(user_id))
                await channel.send(**await message.fields())
        except RateLimited as wait:
            await asyncio.sleep(wait.retry_after)
            await try_direct_message(client, user_id, message)
