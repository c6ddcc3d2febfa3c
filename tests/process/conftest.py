import re
import sys

import pytest

from tests.loopback import Bot, Discord, Seating, prepare
from tests.loopback.process import PATIENCE
from tests.loopback.server import TOKEN_PREFIX

collect_ignore_glob = [] if sys.platform == "linux" else ["test_*"]  # they use /proc and prlimit


@pytest.fixture
async def discord():
    """With a lax deadline, so that a slow machine fails no test. Some tests set the true one."""
    async with Discord(deadline=PATIENCE) as discord:
        yield discord


@pytest.fixture
async def bot(discord, tmp_path):
    """Not yet started. Whatever a test does to it, it prints no secret and no traceback."""
    async with Bot(discord, tmp_path) as bot:
        yield bot
    printed = "\n".join(bot.out + bot.log)
    dice_secret = "[0-9a-f]{64}"
    assert not re.search(f"{discord.token}|{TOKEN_PREFIX}|{dice_secret}|Traceback", printed), (
        printed
    )
    assert not [error for error in discord.errors if error[1] == 50035], "a malformed request"


@pytest.fixture
def seat(discord, bot):
    """Prepares matches, each in its own channel. Returns those channels."""

    async def seat(count, users=None, **how):
        users = users or [discord.add_user(), discord.add_user()]
        seatings = [Seating(discord.add_channel(), users, **how) for _ in range(count)]
        await prepare(bot.database, seatings)
        return [seating.channel for seating in seatings]

    return seat
