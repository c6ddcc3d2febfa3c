"""The one place where a post is sent, its arrival recorded, and its failure set to be retried."""

import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from discord import HTTPException, Interaction, NotFound, RateLimited

from bot.chat.delivery import wording
from bot.chat.delivery.channels import Channels, Show
from bot.chat.delivery.outgoing import Context, Outgoing
from bot.chat.failures import DISCORD_FAILURES, for_log, is_final
from bot.chat.replies import reply_privately
from bot.engine import Engine
from bot.language import Language
from bot.matches import Service, Transaction, posts
from bot.model import Venue
from bot.model.post import Kind, Post, Priority
from bot.store import Db, StorageError, post_rows

log = logging.getLogger(__name__)


class Sender:
    """Sends a post unasked, or as an interaction's answer. Both end in the same record."""

    def __init__(
        self, service: Service, channels: Channels, engine: Engine, lang: Language
    ) -> None:
        self._service, self._channels, self._engine, self._lang = service, channels, engine, lang
        # For each priority, the channels to which something is on its way.
        self.sending = {priority: Counter[int]() for priority in Priority}

    def soonest(self, priority: Priority, db: Db, limit: int) -> list[tuple[int, float]]:
        """The channels that have a post of this priority coming, each with its time."""
        return post_rows.soonest_channels(db, priority, limit, self._service.postponed.copy())

    async def send_next(self, priority: Priority, channel_id: int) -> None:
        """Send the first post of this priority that is due in a channel."""
        service = self._service
        now, made = service.now().unix, service.postponed.copy()
        post = await service.read(post_rows.next_in_channel, priority, channel_id, now, made)
        if not post:
            return
        try:
            outgoing = await self.word(post)
            if channel_id in self.sending[priority]:  # an answer is showing it
                return
            if outgoing:
                await self.send(post, outgoing)
            else:
                await service.run_unsynced(posts.record_done, post, post.message_id, False, None)
        except StorageError:
            raise
        except Exception:  # a fault in one post must not hold up those behind it
            log.exception("%s of %d could not be made", type(post.kind).__name__, post.subject_id)
            await service.run_unsynced(posts.record_failure, post)

    async def word(self, post: Post[Kind]) -> Outgoing | None:
        """Word a post as things stand now. None means that there is nothing to say any more."""
        return await self._service.read(wording.word, post, self.context(post.venue))

    def context(self, venue: Venue) -> Context:
        room = self._channels.room_for(venue)
        return Context(self._lang, self._service.now(), self._engine.available, room)

    async def send(self, post: Post[Kind], outgoing: Outgoing) -> bool:
        """Send or edit a post's message unasked, and record it. Returns whether it arrived."""
        with self._on_its_way(post):
            try:
                message_id = await self._request(post, outgoing)
            except DISCORD_FAILURES as error:
                _log_failure(post, error)
                await self._service.run_unsynced(_record_failure, post, outgoing, error)
                return False
            await self._record_arrival(post, outgoing, message_id)
            return True

    async def answer(
        self, interaction: Interaction, show: Show, post: Post[Kind], outgoing: Outgoing, sorry: str
    ) -> bool:
        """Answer an interaction with a post's message, and return whether all went well.

        If Discord does not take it, the user is told `sorry`, and the post is sent unasked.
        """
        with self._on_its_way(post):
            try:
                message_id = await show(interaction, outgoing.message)
                await self._record_arrival(post, outgoing, message_id)
            except DISCORD_FAILURES as error:
                _log_failure(post, error)
                if not interaction.response.is_done() and not isinstance(error, NotFound):
                    with suppress(*DISCORD_FAILURES):
                        told = await reply_privately(interaction, sorry)
                        self._channels.remember(interaction, told)
            except StorageError as error:
                log.warning("A message was shown, but that could not be recorded: %s", error)
            else:
                return True
        with suppress(StorageError):  # it falls due in a few seconds anyway
            await self._service.run_unsynced(posts.hurry, type(post.kind), post.subject_id)
        self._service.announce(posts.PostDue(post.kind.priority, self._service.now().unix))
        return False

    async def _request(self, post: Post[Kind], outgoing: Outgoing) -> int:
        venue, message = post.venue, outgoing.message
        if post.message_id:
            await self._channels.edit(
                venue, post.message_id, message, keep_files=outgoing.keep_picture
            )
            return post.message_id
        if outgoing.thread_name:
            await self._channels.open_thread(self._lang, venue, outgoing.thread_name)
        return await self._channels.send(venue, message, outgoing.nonce or str(post.id))

    async def _record_arrival(self, post: Post[Kind], outgoing: Outgoing, message_id: int) -> None:
        def record(tx: Transaction) -> None:
            posts.record_done(tx, post, message_id, outgoing.keep, outgoing.again_at)
            if outgoing.arrived:
                outgoing.arrived(tx, message_id)

        needs_id = outgoing.keep and not post.message_id
        if not (needs_id or outgoing.arrived or outgoing.again_at):
            # Nothing waits for this. After a crash, an edit or a nonce can be sent again safely.
            self._service.run_with_next((post.id, post.version), record)
        else:
            await self._service.run_unsynced(record)

    @contextmanager
    def _on_its_way(self, post: Post[Kind]) -> Iterator[None]:
        sending, channel_id = self.sending[post.kind.priority], post.venue.channel_id
        sending[channel_id] += 1
        try:
            yield
        finally:
            sending[channel_id] -= 1
            if not sending[channel_id]:
                del sending[channel_id]


def _record_failure(
    tx: Transaction, post: Post[Kind], outgoing: Outgoing, error: Exception
) -> None:
    """Have a post tried again, unless its message is deleted, or it is minor and was refused."""
    is_deleted = post.message_id and isinstance(error, NotFound)
    is_minor = post.kind.priority is Priority.BACKGROUND or (post.message_id and not outgoing.keep)
    if isinstance(error, RateLimited):
        posts.record_wait(tx, post, error.retry_after)
    elif is_deleted or (is_minor and is_final(error)):
        post_rows.remove(tx.db, post)
    else:
        posts.record_failure(tx, post)
    if outgoing.refused and isinstance(error, HTTPException) and is_final(error):
        outgoing.refused(tx, error)


def _log_failure(post: Post[Kind], error: Exception) -> None:
    # A deleted message or an archived thread refuses its edits, which is nothing to report.
    # A wait has been reported already, once for all the posts that it holds up.
    is_routine = (post.message_id and is_final(error)) or isinstance(error, RateLimited)
    level = logging.DEBUG if is_routine else logging.WARNING
    name = type(post.kind).__name__
    log.log(level, "%s of %d was not shown (%s)", name, post.subject_id, for_log(error))
