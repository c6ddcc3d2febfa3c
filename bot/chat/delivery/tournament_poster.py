"""Posting what a tournament owes, a request at a time, so that other games keep their share."""

import hashlib
import logging
from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord.app_commands import Cooldown

from bot.chat.delivery import tournament_receipts as receipts
from bot.chat.delivery.channels import Channels, UnreachableError
from bot.chat.failures import DISCORD_FAILURES, for_log, is_final
from bot.chat.message import Message
from bot.chat.tournaments import invitation
from bot.chat.tournaments.notices import notice_message
from bot.chat.tournaments.overview import overview_message
from bot.language import Language
from bot.matches import Service
from bot.model import Venue
from bot.model.tournament import Appointment, Notice, Tournament
from bot.tournaments import appointments

log = logging.getLogger(__name__)

STEPS_A_SECOND = 6  # for all tournaments: up to 3 requests each, of the 50 that a bot is allowed
_MOST_STEPS = 6  # before looking for new results again
_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE = 10003, 10008
_THREAD_ARCHIVED, _THREAD_LOCKED = 50083, 160005


class TournamentPoster:
    def __init__(self, service: Service, channels: Channels, lang: Language) -> None:
        self._service, self._channels, self._lang = service, channels, lang
        self._rate = Cooldown(STEPS_A_SECOND, per=1)

    async def post(self, tournament: Tournament) -> None:
        """Make some of the posts and edits. Each is noted once it has arrived, and not before."""
        arrived = failed = False
        wait = 0.0
        for step in self._steps(tournament)[:_MOST_STEPS]:
            if wait := self._rate.update_rate_limit(self._service.now().uptime) or 0:
                break
            try:
                await step()
                arrived = True
            except DISCORD_FAILURES as error:
                # A lost thread never gets this far.
                if isinstance(error, discord.NotFound) and error.code == _UNKNOWN_CHANNEL:
                    await self._note(tournament, receipts.channel_deleted)
                    return
                log.warning("Tournament %d could not post (%s)", tournament.id, for_log(error))
                failed = True
        stalled = failed and not arrived
        await self._note(tournament, receipts.failed if stalled else partial(receipts.rest, wait))

    def _steps(self, tournament: Tournament) -> list[Callable[[], Awaitable[None]]]:
        """The overview, announcements, invitations and then edits, which nobody waits for."""
        posting = tournament.posting
        outdated = posting.shown_revision < posting.revision
        invited = [each for each in tournament.appointments if each.invite]
        return [
            *([partial(self._show_overview, tournament)] if outdated else []),
            *(partial(self._tell, tournament, each) for each in posting.notices if not each.edits),
            *(partial(self._invite, tournament, each) for each in invited),
            *(partial(self._tell, tournament, each) for each in posting.notices if each.edits),
        ]

    async def _show_overview(self, tournament: Tournament) -> None:
        message, posting = (
            overview_message(self._lang, tournament, self._service.now()),
            tournament.posting,
        )
        if not (message_id := posting.overview_id):
            message_id = await self._send(tournament, None, message, "overview", posting.overviews)
        else:
            try:
                await self._channels.edit(tournament.venue, message_id, message)
            except discord.NotFound as error:
                if error.code != _UNKNOWN_MESSAGE:
                    raise
                await self._note(tournament, partial(receipts.overview_deleted, message_id))
                return
        await self._note(tournament, partial(receipts.overview_shown, tournament, message_id))

    async def _tell(self, tournament: Tournament, notice: Notice) -> None:
        message = notice_message(self._lang, tournament, notice, self._service.now())
        try:
            if message and notice.edits:
                await self._channels.edit(notice.venue or tournament.venue, notice.edits, message)
            elif message:
                await self._send(tournament, notice.venue, message, notice.number)
        except discord.HTTPException as error:
            if not is_final(error) or not (notice.edits or notice.venue):
                raise
            # The players of a match whose thread is lost are told in the channel.
            thread = notice.venue
            if message and thread and thread.parent_id and not notice.edits:
                await self._send(tournament, None, message, notice.number)
        await self._note(tournament, partial(receipts.notice_done, notice.number))

    async def _invite(self, tournament: Tournament, appointment: Appointment) -> None:
        """A thread starts from a message and takes its ID, so no retry can make a second one."""
        home, key, posts = tournament.venue, appointment.key, appointment.posts
        if not (header_id := appointment.header_id):
            header = invitation.header_message(self._lang, tournament, key)
            header_id, posts = await self._send(tournament, None, header, key, posts), posts + 1
            await self._note(tournament, partial(receipts.header_posted, appointment, header_id))
        thread = Venue(home.guild_id, header_id, home.channel_id)
        try:
            if not appointment.venue:
                name = invitation.thread_name(self._lang, tournament, appointment)
                await self._channels.open_thread(home, header_id, name)
                await self._note(tournament, partial(receipts.thread_opened, appointment, thread))
            message = invitation.invitation_message(
                self._lang, tournament, appointment, self._service.now()
            )
            message_id = await self._send(tournament, thread, message, key, posts)
        except discord.HTTPException as error:
            if error.status == 404 or error.code in (_THREAD_ARCHIVED, _THREAD_LOCKED):
                await self._service.run(appointments.lose_thread, home.guild_id, header_id)
                # Not at once, in case another bot deletes whatever is posted here.
                raise UnreachableError from None
            if is_final(error):
                await self._note(tournament, receipts.threads_refused)
            raise
        await self._note(tournament, partial(receipts.invited, appointment, thread, message_id))

    async def _send(
        self, tournament: Tournament, venue: Venue | None, message: Message, *identity: object
    ) -> int:
        venue = venue or tournament.venue
        nonce = hashlib.sha256(repr((tournament.id, venue.channel_id, identity)).encode())
        return await self._channels.send(venue, message, nonce.hexdigest()[:24])

    async def _note(self, tournament: Tournament, receipt: receipts.Receipt) -> None:
        await self._service.run(receipts.record, tournament.id, receipt)
