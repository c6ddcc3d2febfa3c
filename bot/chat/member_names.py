"""Asking Discord for members' current names.

Without privileged intents, the bot is not told when a member changes theirs.
"""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.model import MINUTE

_TIMEOUT = 1  # in seconds; short, because an interaction is waiting for its answer
_TRUSTED_FOR = 10 * MINUTE  # the gateway takes only 120 requests a minute


class MemberNames:
    """Looks up names, and asks about each member only once in a while."""

    def __init__(self) -> None:
        self._asked: set[tuple[int, int]] = set()  # servers and users, since `_cleared_at`
        self._cleared_at = 0.0

    async def fetch(
        self, guild: discord.Guild, user_ids: Iterable[int], now: float
    ) -> dict[int, str]:
        """Return the members' display names, by user ID.

        This leaves out anyone who was looked up lately or has left the server. It returns nothing
        if Discord is slow to answer.
        """
        if now > self._cleared_at + _TRUSTED_FOR:
            self._asked, self._cleared_at = set(), now
        if wanted := [user_id for user_id in user_ids if (guild.id, user_id) not in self._asked]:
            self._asked.update((guild.id, user_id) for user_id in wanted)
            with suppress(OSError, discord.ConnectionClosed):  # a timeout is an OSError
                async with asyncio.timeout(_TIMEOUT):
                    members = await guild.query_members(user_ids=wanted, limit=100, cache=False)
                return {member.id: member.display_name for member in members}
        return {}
