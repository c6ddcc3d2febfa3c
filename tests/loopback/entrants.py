"""Members who hold a tournament, and play each match in the thread that they are called to."""

import asyncio
import re

from tests.loopback.players import Players
from tests.loopback.process import until


class Entrants:
    def __init__(self, discord, channel, size):
        self.discord, self.channel = discord, channel
        self.users = {user.id: user for user in (discord.add_user() for _ in range(size))}
        self.organiser = next(iter(self.users.values()))

    @property
    def threads(self):
        return [
            each for each in self.discord.channels.values() if each.parent_id == self.channel.id
        ]

    @property
    def has_champion(self):
        return any("is the champion of" in message.content for message in self.channel.messages)

    async def sign_up(self, format, **terms):
        name, create = f"Cup {self.channel.id}", "tournament create"
        await self.discord.slash(
            self.organiser, self.channel, create, name=name, format=format, **terms
        )
        self.overview = (await until(lambda: self.channel.messages, "the sign-up"))[0]
        for user in self.users.values():
            await self.discord.click(user, self.overview, "Join")

    def start(self):
        return self.discord.click(self.organiser, self.overview, "Start")

    async def play(self, pause=0.0, doubles=3):
        """Until cancelled. They double and drop freely, so that rounds go by."""
        seen = set()
        async with asyncio.TaskGroup() as group:
            while True:
                for thread in self.threads:
                    if thread.messages and thread not in seen:
                        seen.add(thread)
                        called = re.findall(r"<@(\d+)>", thread.messages[0].versions[0][0])
                        pair = [self.users[int(user_id)] for user_id in called]
                        players = Players(self.discord, thread, pair, len(seen), doubles=doubles)
                        group.create_task(players.play(pause))
                await asyncio.sleep(0.02)
