"""Taking the controls off old messages. They are harmless, so under load they are left."""

import asyncio
from contextlib import suppress

import discord
from discord.app_commands import Cooldown

from bot.ui.message import DISCORD_FAILURES

_MOST_AT_ONCE = 8
# Discord allows a bot 50 requests a second, and discord.py's cost for each grows with the number
# of channels that it has lately written to.
_MOST_A_SECOND = 10
_CLOSING_SECONDS = 2


class Tidier:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._edits: set[asyncio.Task[None]] = set()
        self._rate = Cooldown(_MOST_A_SECOND, per=1)

    def tidy(self, channel_id: int, message_id: int, words: str | None) -> None:
        """`words` replace the message's own, which still ask for something."""

        async def edit() -> None:
            channel = self._client.get_partial_messageable(channel_id)
            with suppress(*DISCORD_FAILURES):
                content = words or discord.utils.MISSING
                await channel.get_partial_message(message_id).edit(content=content, view=None)

        if len(self._edits) < _MOST_AT_ONCE and not self._rate.update_rate_limit():
            task = asyncio.create_task(edit())
            self._edits.add(task)
            task.add_done_callback(self._edits.discard)

    async def close(self) -> None:
        if self._edits:
            await asyncio.wait(self._edits, timeout=_CLOSING_SECONDS)
