"""A tournament in simcord, as its members use it."""

import re

import discord
import simcord

from bot.model import HOUR
from bot.store import tournament_rows
from tests import words
from tests.simulated import labels

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]


def moderator(club, name="Mod"):
    role = club.guild.create_role(name, permissions=discord.Permissions(manage_messages=True))
    return club.join(name, roles=[role])


class Cup:
    """`players` joined in order, which with equal ratings is their seeding."""

    def __init__(self, club, players):
        self.club, self.players, self.organiser = club, players, club.watcher

    @classmethod
    async def open(cls, club, size=4, format="knockout", *, players=None, **terms):
        names = [NAMES[n] if n < len(NAMES) else f"Player {n}" for n in range(size)]
        cup = cls(club, players or [club.join(name) for name in names])
        terms = {"name": "Winter Cup", "format": format, "round_time": 3 * HOUR} | terms
        await cup.command("create", **{key: v for key, v in terms.items() if v is not None})
        for player in cup.players:
            await player.click(cup.overview, label="Join")
        return cup

    @classmethod
    async def start(cls, club, *arguments, **terms):
        cup = await cls.open(club, *arguments, **terms)
        await cup.organiser.click(cup.overview, label="Start")
        return cup

    async def command(self, verb, member=None, channel=None, /, **options):
        member, channel = member or self.organiser, channel or self.club.channel
        return await member.slash(channel, f"tournament {verb}", **options)

    async def rule(self, verb, member=None, /, **options):
        """Send a command that asks first, and say yes."""
        question = (await self.command(verb, member, **options)).response
        (yes,) = labels(question)
        return await (member or self.organiser).click(question, label=yes)

    async def stored(self):
        latest = tournament_rows.latest_in_channel
        return (await self.club.database.read(latest, self.club.channel.id, 1))[0]

    @property
    def posts(self):
        """The public ones, less Discord's own notes of new threads."""
        public = (each for each in self.club.channel.history() if not each.flags.ephemeral)
        return [message for message in public if not message.is_system()]

    @property
    def overview(self):
        return [message for message in self.posts if "organised by" in message.content][-1]

    @property
    def threads(self):
        env, club = self.club.env, self.club
        found = (
            each for each in env.backend.channels.values() if each.parent_id == club.channel.id
        )
        return [simcord.ChannelHandle(env, club.guild, each) for each in found]

    def thread(self, player):
        """The newest in which they were asked to play."""
        return [t for t in self.threads if player.name in re.split(" vs | · ", t.name)][-1]

    def said(self, phrase, channel=None):
        """How many public messages say this."""
        messages = channel.history() if channel else self.posts
        return sum(phrase in words.text(message) for message in messages)

    async def ready(self, *players):
        for player in players:
            (invitation,) = (m for m in self.thread(player).history() if "Ready" in labels(m))
            result = await player.click(invitation, label="Ready")
        return result

    async def beat(self, winner, loser):
        """They tap Ready if they have to, and the winner bears off."""
        thread = self.thread(winner)
        if not await self.club.live(thread):
            await self.ready(winner, loser)
        seat = (await self.club.live(thread)).seat_of(winner.id)
        await self.club.arrange(({1: 1, 3: 1}, {6: 3}), thread, dice=(6, 5), turn=seat)
        await winner.slash(thread, "move", play="3/off 1/off")

    async def wait(self, seconds):
        await self.club.env.advance_time(seconds)
