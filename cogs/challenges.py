"""Starting a match: challenges, their answers, and rematches."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range
from msgspec.structs import replace

from bot.engine import LEVELS, EngineMissingError
from bot.rules import MAX_LENGTH, SINGLE_GAME
from bot.rules.actions import Accept, Refuse
from bot.store import matches, settings
from bot.store.records import DAY, Player, Terms
from bot.tables import BusyError, RefusedError, challenging, finding, intents
from bot.tables.pace import PACES
from bot.ui import venue
from bot.ui.challenge import busy, challenge_message
from bot.ui.controls import address
from bot.ui.message import Message, reply, update, whisper
from bot.ui.venue import request
from cogs.base import click, slash
from cogs.table import TableCog

_USUAL_LEVEL = 2


class Challenges(TableCog):
    @slash("challenge", "Challenge a friend, anyone, or me to backgammon")
    @app_commands.describe(
        opponent="Who to play. Leave it out to ask anyone, or name me to play the computer",
        length="Play a match to this many points, instead of one game",
        rated="Whether it counts for the leaderboard (usually yes)",
        time="Time for each turn (usually a day)",
        thread="Play in a new thread",
        level="How strong the computer is",
    )
    @app_commands.choices(
        time=[Choice(name=name, value=seconds) for name, seconds in PACES.items()],
        level=[Choice(name=f"{n}: {level.title}", value=n) for n, level in LEVELS.items()],
    )
    async def challenge(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        length: Range[int, 1, MAX_LENGTH] | None = None,
        rated: bool = True,
        time: int = DAY,
        thread: bool = False,
        level: int | None = None,
    ) -> None:
        terms, me = Terms(length or SINGLE_GAME, rated, time, thread), interaction.client.user
        assert me
        if opponent and opponent.id != me.id:
            _check_opponent(interaction, opponent, level)
            await self._issue(interaction, Player(opponent.id, opponent.display_name), terms)
        elif opponent or level or not interaction.guild_id:
            terms = replace(terms, rated=False, pace=DAY, level=level or _USUAL_LEVEL)
            await self._issue(interaction, Player(me.id, "Computer"), terms)
        else:
            await self._issue(interaction, None, terms)

    @slash("accept", "Accept a challenge, or your opponent's offer")
    async def accept(self, interaction: Interaction) -> None:
        if await self._has_offer(interaction):
            await self.act(interaction, intents.plain(Accept))
        else:
            await self._start(interaction, None, thread=False)

    @slash("decline", "Decline a challenge or an offer, or withdraw your own")
    async def decline(self, interaction: Interaction) -> None:
        if await self._has_offer(interaction):
            await self.act(interaction, intents.plain(Refuse))
            return
        challenge = await self.room.do(challenging.decline, request(interaction), None)
        self.courier.close_challenge(challenge)
        await reply(interaction, Message(f"The challenge is {challenge.status}."), private=False)

    @click("accept")
    async def accept_clicked(
        self, interaction: Interaction, challenge_id: str, thread: str
    ) -> None:
        await self._start(interaction, int(challenge_id), thread == "1")

    @click("decline")
    async def decline_clicked(
        self, interaction: Interaction, challenge_id: str, _label: str
    ) -> None:
        challenge = await self.room.do(challenging.decline, request(interaction), int(challenge_id))
        await update(interaction, challenge_message(challenge, self.room.moment()))

    @click("rematch")
    async def rematch(self, interaction: Interaction, match_id: str) -> None:
        table = await self.database.read(finding.finished_table, request(interaction, match_id))
        if (seat := table.seat_of(interaction.user.id)) is None:
            raise RefusedError("Only its players can ask for a rematch. Try `/challenge`.")
        other, terms = table.players[1 - seat], replace(table.terms, thread=False)
        if other.user_id is None:
            raise RefusedError("That player is no longer here.")
        asked = request(interaction)
        theirs = await self.database.read(
            challenging.between, asked.venue, other, asked.player, terms
        )
        if theirs:
            await self._start(interaction, theirs.id, thread=False)
        else:
            await self._issue(interaction, Player(other.user_id, other.name), terms, again=True)

    @click("threaded")
    async def threaded(self, interaction: Interaction, *values: str) -> None:
        user_id, length, rated, pace, level = map(int, values[:5])
        opponent = Player(user_id, ":".join(values[5:])) if user_id else None
        await self._issue(
            interaction, opponent, Terms(length, bool(rated), pace, True, level or None)
        )

    async def _issue(
        self, interaction: Interaction, opponent: Player | None, terms: Terms, again: bool = False
    ) -> None:
        if terms.level and not self.app.coach.engine.available:
            raise EngineMissingError
        asked, has_threads = request(interaction), venue.has_threads(interaction)
        server = await self.database.read(settings.of_server, asked.venue.guild_id)
        terms = replace(terms, thread=has_threads and (terms.thread or server.threads))
        venue.check_permissions(interaction, terms.thread)
        try:
            challenge = await self.room.do(
                challenging.rematch if again else challenging.make, asked, opponent, terms
            )
        except BusyError as error:
            if not has_threads:
                raise
            whom = opponent or Player(0, "")
            numbers = whom.user_id, terms.length, int(terms.rated), terms.pace, terms.level or 0
            await whisper(interaction, busy(error.table, address("threaded", *numbers, whom.name)))
            return
        message = challenge_message(challenge, self.room.moment())
        message_id = await reply(interaction, message, private=False)
        await self.courier.note_challenge(challenge, message_id)

    async def _start(
        self, interaction: Interaction, challenge_id: int | None, thread: bool
    ) -> None:
        asked = request(interaction)
        found = await self.database.read(
            challenging.find, self.room.clock.now(), asked, challenge_id
        )
        if not found.message_id and interaction.message and not interaction.message.flags.ephemeral:
            await self.courier.note_challenge(found, interaction.message.id)
        venue.check_permissions(interaction, thread or found.terms.thread)
        try:
            challenge, table = await self.room.do(challenging.accept, asked, found.id, thread)
        except BusyError as error:
            if thread or not venue.has_threads(interaction):
                raise
            await whisper(interaction, busy(error.table, address("accept", found.id, 1)))
            return
        await self.courier.begin(interaction, challenge, table)

    async def _has_offer(self, interaction: Interaction) -> bool:
        table = await self.database.read(matches.in_channel, interaction.channel_id or 0)
        return bool(table and table.match.offer and table.seat_of(interaction.user.id) is not None)


def _check_opponent(
    interaction: Interaction, opponent: discord.User | discord.Member, level: int | None
) -> None:
    if opponent.bot:
        raise RefusedError("Other bots do not play backgammon. Challenge a person, or me.")
    if level:
        raise RefusedError("`level` is for playing the computer. Leave it out to play a person.")
    if not interaction.guild_id:
        raise RefusedError("Only I can play you here. Challenge friends in a server's channel.")
    if not isinstance(opponent, discord.Member):
        raise RefusedError("They are not in this server.")
    assert interaction.channel
    if not (
        opponent.resolved_permissions or interaction.channel.permissions_for(opponent)
    ).view_channel:
        raise RefusedError("They cannot see this channel. Challenge them in one that they can.")
