"""A stand-in for Discord on 127.0.0.1, the installed bot running against it, and players.

async with Discord() as discord:
    channel, users = discord.add_channel(), [discord.add_user(), discord.add_user()]
    async with Bot(discord, folder) as bot:
        await bot.start()
        await discord.slash(users[0], channel, "challenge", opponent=users[1])
        await Players(discord, channel, users, seed=1).play()
"""

from tests.loopback.faults import Fault
from tests.loopback.players import Players
from tests.loopback.process import Bot, until
from tests.loopback.rate_limits import Wait
from tests.loopback.seating import Seating, prepare
from tests.loopback.server import Discord

__all__ = ["Bot", "Discord", "Fault", "Players", "Seating", "Wait", "prepare", "until"]
