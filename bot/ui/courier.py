"""Getting committed turns to the players, and recording that they arrived."""

import hashlib
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import discord

from bot.store import StorageError
from bot.store.records import Challenge, Table
from bot.tables import Room, challenging, showing
from bot.tables.showing import Scene
from bot.ui import text
from bot.ui.challenge import challenge_message
from bot.ui.errors import failure
from bot.ui.message import DISCORD_FAILURES, Message, reply, update, whisper
from bot.ui.tidying import Tidier
from bot.ui.turn import retell, turn_message

log = logging.getLogger(__name__)

# Sends a message, given its nonce, and returns its ID.
Send = Callable[[Message, str], Awaitable[int]]

_THREAD_EXISTS = 160004
_CLOSED_TO_US = (400, 403, 404)  # 400: a locked thread, too many threads, or AutoMod


class Courier:
    def __init__(self, client: discord.Client, room: Room) -> None:
        self._client = client
        self._room = room
        self._delivering: list[int] = []
        self.tidier = Tidier(client)
        # Told of each table that was handed over, and of when it next needs the runner.
        self.on_delivered: Callable[[Table, float | None], None] = lambda table, due: None

    def is_delivering(self, table: Table) -> bool:
        return table.id in self._delivering

    async def reply(
        self, interaction: discord.Interaction, table: Table, notes: Sequence[str] = ()
    ) -> None:
        """Show what the table owes, or else its live board, as this interaction's answer."""
        sent: list[int] = []

        async def send(message: Message, nonce: str) -> int:
            news = message.pings if table.owes_message else ()  # a repost pings nobody
            pings = [user for user in news if user != interaction.user.id]
            message = message._replace(text="\n".join([message.text, *notes]), pings=pings)
            try:
                sent.append(await reply(interaction, message, private=False))
            except DISCORD_FAILURES as error:
                if sent or not (arrived := await _arrived_anyway(interaction, error)):
                    raise
                sent.append(arrived)
            return sent[-1]

        error = await self._deliver(table, _owed(table), send)
        if error and not interaction.response.is_done() and not isinstance(error, discord.NotFound):
            with suppress(*DISCORD_FAILURES):
                await whisper(interaction, "Your game is saved. The board will follow shortly.")

    async def update(self, interaction: discord.Interaction, table: Table) -> None:
        """Show a roll by editing the board that it was clicked on."""
        await self._deliver(table, [table.story], lambda message, _: update(interaction, message))

    async def post(self, table: Table, *, pings: bool = True) -> bool:
        """Show what the table owes in its channel, unasked. Returns whether it arrived."""

        async def send(message: Message, nonce: str) -> int:
            if table.venue.unopened:
                await self._open_thread(table)
            fields = await (message if pings else message._replace(pings=())).fields()
            return (await self._channel(table.venue.channel_id).send(**fields, nonce=nonce)).id

        error = await self._deliver(table, _owed(table), send)
        if isinstance(error, discord.HTTPException) and error.status in _CLOSED_TO_US:
            await self._room.do(showing.strand, table.venue.channel_id)
        return error is None

    async def begin(
        self, interaction: discord.Interaction, challenge: Challenge, table: Table
    ) -> None:
        """Show an accepted challenge's first board, here or in its new thread."""
        if table.venue.unopened:
            with suppress(*DISCORD_FAILURES):
                await whisper(
                    interaction, f"Your match is starting in <#{table.venue.channel_id}>."
                )
            self.on_delivered(table, table.due)  # the runner opens the thread
        else:
            await self.reply(interaction, table)
        self.close_challenge(challenge)

    async def note_challenge(self, challenge: Challenge, message_id: int) -> None:
        with suppress(StorageError):  # its buttons work all the same
            await self._room.database.write(challenging.note_message, challenge.id, message_id)

    async def announce(self, channel_id: int, words: str) -> bool:
        """Say something that is not part of a game, once. Returns whether it arrived."""
        with suppress(*DISCORD_FAILURES):
            await self._channel(channel_id).send(**await Message(words).fields())
            return True
        return False

    def close_challenge(self, challenge: Challenge) -> None:
        if challenge.message_id:
            content = challenge_message(challenge, self._room.moment()).text
            self.tidier.tidy(challenge.venue.channel_id, challenge.message_id, content)

    async def _deliver(self, table: Table, scenes: list[Scene], send: Send) -> Exception | None:
        """On a failure the table stays due, and the runner posts the rest."""
        self._delivering.append(table.id)
        latest: Table | None = table
        try:
            for scene in scenes:
                if latest is None:  # erased meanwhile
                    break
                message = turn_message(table, scene, self._room.moment())
                message_id = await send(message, _nonce(latest, scene))
                latest, outdated = await self._room.do(showing.note_shown, table, scene, message_id)
                if outdated and scene is scenes[0]:  # the scenes before the last have no controls
                    told = [event for event in table.story if event.step <= table.shown_step]
                    words = retell(table, told) if told and outdated == table.message_id else None
                    self.tidier.tidy(table.venue.channel_id, outdated, words)
        except DISCORD_FAILURES as error:
            log.warning("Match %d was not shown (%s); it will be retried", table.id, failure(error))
            return error
        except StorageError as error:
            log.warning("Match %d was shown, but that could not be noted: %s", table.id, error)
        finally:
            self._delivering.remove(table.id)
            self.on_delivered(table, latest.due if latest else None)
        return None

    async def _open_thread(self, table: Table) -> None:
        assert table.venue.parent_id
        try:
            await self._client.http.start_thread_with_message(
                table.venue.parent_id,
                table.venue.channel_id,
                name=" vs ".join(map(text.one_line, table.names)),
                auto_archive_duration=10080,  # a week, the longest that Discord allows
            )
        except discord.HTTPException as error:
            if error.code != _THREAD_EXISTS:
                raise

    def _channel(self, channel_id: int) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(channel_id)  # archived threads are not cached


async def _arrived_anyway(interaction: discord.Interaction, error: Exception) -> int | None:
    """An answer has no nonce, so ask whether only Discord's response to it was lost."""
    if not isinstance(error, discord.NotFound):
        with suppress(*DISCORD_FAILURES):
            original = await interaction.original_response()
            return original.id if original.id > interaction.id else None  # not the one clicked
    return None


def _owed(table: Table) -> list[Scene]:
    return showing.scenes(table.unshown or table.story)


def _nonce(table: Table, scene: Scene) -> str:
    """The same for each retry of one message, and different for a later repost of its step."""
    identity = f"{table.venue.channel_id}:{table.id}:{scene[-1].step}:{table.message_id}"
    return hashlib.sha256(identity.encode()).hexdigest()[:24]
