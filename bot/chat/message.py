"""A message that is worded and ready to send, with its controls and its file."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from io import BytesIO
from typing import Any, NamedTuple

import discord

from bot.chat.controls import Controls, Row


class Attachment(NamedTuple):
    filename: str
    make: Callable[[], Awaitable[bytes]]
    description: str | None


def attach(filename: str, make: Callable[[], bytes], description: str | None = None) -> Attachment:
    """Attach a file that `make` produces on a thread, when its message is sent."""
    return Attachment(filename, partial(asyncio.to_thread, make), description)


class Message(NamedTuple):
    text: str
    rows: Sequence[Row] = ()
    attachment: Attachment | None = None
    pings: Sequence[int] = ()  # the only users whom a mention notifies

    async def fields(self, files: str = "files") -> dict[str, Any]:
        """Make the arguments for discord.py. For an edit, `files` must be "attachments"."""
        attached = []
        if made := self.attachment:
            data = BytesIO(await made.make())
            attached.append(discord.File(data, made.filename, description=made.description))
        users = [discord.Object(user_id) for user_id in self.pings]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users or False)
        return {
            "content": self.text,
            "view": Controls(self.rows),
            "allowed_mentions": mentions,
            files: attached,
        }
