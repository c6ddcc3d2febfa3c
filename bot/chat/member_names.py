"""Members' present names. Discord tells a bot without privileged intents of no renaming."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.model import MINUTE

_SECONDS = 1  # the interaction that asks is still to be answered
_TRUSTED_FOR = 10 * MINUTE  # the gateway takes only 120 requests a minute


class MemberNames:
    def __init__(self) -> None:
        self._asked: set[tuple[int, int]] = set()  # servers and users, since `_cleared_at`
        self._cleared_at = 0.0

    async def fetch(
        self, guild: discord.Guild, user_ids: Iterable[int], now: float
    ) -> dict[int, str]:
        """Leaves out whoever was asked about lately or has left, and all if Discord is slow."""
        if now > self._cleared_at + _TRUSTED_FOR:
            self._asked, self._cleared_at = set(), now
        if wanted := [user_id for user_id in user_ids if (guild.id, user_id) not in self._asked]:
            self._asked.update((guild.id, user_id) for user_id in wanted)
            with suppress(OSError, discord.ConnectionClosed):  # a timeout is an OSError
                async with asyncio.timeout(_SECONDS):
                    members = await guild.query_members(user_ids=wanted, limit=100, cache=False)
                return {member.id: member.display_name for member in members}
        return {}
