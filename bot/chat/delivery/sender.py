"""Showing a match's turns: as the reply to the interaction that made them, or else unasked."""

import hashlib
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import discord
from discord import Interaction

from bot.chat import replies
from bot.chat.delivery import receipts, splitting
from bot.chat.delivery.channels import MOST_FOLLOW_UPS, Channels
from bot.chat.failures import DISCORD_FAILURES, for_log, is_final
from bot.chat.message import Message
from bot.chat.messages.matches.turn_message import turn_message
from bot.language import Language
from bot.matches import Service, outages
from bot.model import Event, LiveMatch, MatchUpdate
from bot.store import StorageError, outbox_rows

log = logging.getLogger(__name__)

_Send = Callable[[Message, str], Awaitable[int]]  # given a nonce, returns the message's ID


class SendFailed:
    """Announced when a match still owes a message that was meant to be shown by now."""


class Sender:
    def __init__(self, service: Service, channels: Channels, lang: Language) -> None:
        self._service, self._channels, self._lang = service, channels, lang
        self.sending: Counter[int] = Counter()  # each match with messages on their way

    def is_sending(self, match_id: int) -> bool:
        return match_id in self.sending

    async def is_held_up(self, update: MatchUpdate) -> bool:
        """Whether the match owes a message that nothing is sending."""
        match_id = update.live.id
        if not update.outbox.owed or self.is_sending(match_id):
            return False
        outbox = await self._service.read(outbox_rows.load, match_id)  # a send may just have ended
        return outbox == update.outbox and not self.is_sending(match_id)

    async def reply(
        self, interaction: Interaction, update: MatchUpdate, notes: Sequence[str] = ()
    ) -> None:
        """Show what the match owes, or else its newest board, as this interaction's answer."""
        live, answered = update.live, False

        async def send(message: Message, nonce: str) -> int:
            nonlocal answered
            news = message.pings if update.outbox.owed else ()
            pings = [user for user in news if user != interaction.user.id]
            message = message._replace(text="\n".join([message.text, *notes]), pings=pings)
            show = replies.follow_up if answered else replies.reply_once
            message_id, answered = await show(interaction, message), True
            return self._remember(interaction, live, message_id)

        # Of the follow-ups, one is kept for a slow upload and one for what comes next.
        most = MOST_FOLLOW_UPS - 1 if live.venue.replies_only else None
        if error := await self._show(update, splitting.owed(update.outbox, most), send):
            await self._apologise(interaction, live, error)

    async def edit_board(self, interaction: Interaction, update: MatchUpdate) -> None:
        """Show a roll by editing the board that it was clicked on."""

        async def send(message: Message, nonce: str) -> int:
            return self._remember(
                interaction, update.live, await replies.edit_clicked(interaction, message)
            )

        if error := await self._show(update, [splitting.newest(update.outbox)], send):
            await self._apologise(interaction, update.live, error)

    async def post(self, match_id: int) -> None:
        """Show what the match owes, unasked. If that fails, it falls due again later."""
        update = await self._service.run_unsynced(receipts.record_attempt, match_id)
        if update and not self.is_sending(match_id):
            await self.post_now(update)

    async def post_now(self, update: MatchUpdate, *, pings: bool = True) -> bool:
        """Post what the match owes, or else its newest board. Returns whether it arrived."""
        live = update.live
        room = self._channels.room_for(live.venue)
        if room == 0 or (room == 1 and live.awaits_computer):  # the last one must have controls
            return False

        async def send(message: Message, nonce: str) -> int:
            message = message if pings else message._replace(pings=())
            return await self._channels.send(live.venue, message, nonce)

        most = 1 if room and live.awaits_computer else room
        error = await self._show(update, splitting.owed(update.outbox, most), send)
        if error and is_final(error) and not live.venue.replies_only and not live.set_aside:
            await self._service.run(outages.lose_channel, live.venue.channel_id)
        if error:
            self._service.announce(SendFailed())
        return error is None

    async def _show(
        self, update: MatchUpdate, messages: list[list[Event]], send: _Send
    ) -> Exception | None:
        """Send each message, and record that it arrived. Returns Discord's failure, if any."""
        live, before = update.live, update.outbox.message_id
        self.sending[live.id] += 1
        try:
            for events in messages:
                message = turn_message(self._lang, update, events, self._service.now())
                before = await send(message, _nonce(live, events, before))
                more = events is not messages[-1]
                if not await self._service.run_unsynced(
                    receipts.record_shown, update, events, before, more
                ):
                    break
        except DISCORD_FAILURES as error:
            log.warning("Match %d was not shown (%s); it will be retried", live.id, for_log(error))
            return error
        except StorageError as error:
            log.warning("Match %d was shown, but that could not be recorded: %s", live.id, error)
            self._service.announce(SendFailed())
        finally:
            self.sending[live.id] -= 1
            if not self.sending[live.id]:
                del self.sending[live.id]
        return None

    async def _apologise(self, interaction: Interaction, live: LiveMatch, error: Exception) -> None:
        if not interaction.response.is_done() and not isinstance(error, discord.NotFound):
            with suppress(*DISCORD_FAILURES):
                words = "Your game is saved. The board will follow shortly."
                self._remember(interaction, live, await replies.reply_privately(interaction, words))
        self._service.announce(SendFailed())

    def _remember(self, interaction: Interaction, live: LiveMatch, message_id: int) -> int:
        # The computer's turn follows within seconds, even where a post would be refused.
        if live.venue.replies_only or live.computer is not None:
            self._channels.remember(interaction, message_id)
        return message_id


def _nonce(live: LiveMatch, events: list[Event], after_message: int | None) -> str:
    """The same for each retry of one message, and different for a later repost of its step."""
    identity = f"{live.venue.channel_id}:{live.id}:{events[-1].step}:{after_message}"
    return hashlib.sha256(identity.encode()).hexdigest()[:24]
