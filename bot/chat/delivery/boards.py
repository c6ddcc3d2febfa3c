"""Showing a match's board because a player asked for it, or made a move."""

from collections.abc import Sequence
from functools import partial

from discord import Interaction

from bot.chat import replies
from bot.chat.delivery import turns
from bot.chat.delivery.channels import MOST_FOLLOW_UPS, Channels, Show
from bot.chat.delivery.outgoing import Outgoing
from bot.chat.delivery.sender import Sender
from bot.chat.languages import language_of
from bot.matches import Service
from bot.model import LiveMatch, MatchUpdate
from bot.model.post import NewTurn, Post, Priority
from bot.store import outbox_rows


class Boards:
    def __init__(self, service: Service, channels: Channels, sender: Sender) -> None:
        self._service, self._channels, self._sender = service, channels, sender

    def is_sending(self, live: LiveMatch) -> bool:
        return live.venue.channel_id in self._sender.sending[Priority.TURN]

    async def is_held_up(self, update: MatchUpdate) -> bool:
        """Whether the match owes a message that nothing is sending."""
        live = update.live
        if not update.outbox.owed or self.is_sending(live):
            return False
        outbox = await self._service.read(outbox_rows.load, live.id)  # a send may just have ended
        return outbox == update.outbox and not self.is_sending(live)

    async def reply(
        self,
        interaction: Interaction,
        update: MatchUpdate,
        notes: Sequence[str] = (),
        *,
        first: Show = replies.reply_once,
    ) -> None:
        """Show what the match owes, or else its newest board, as this interaction's answer.

        `first` shows the first message, and any others are follow-ups.
        """
        live, context = update.live, self._sender.context(update.live.venue)
        # Of the follow-ups, one is kept for a slow upload and one for what comes next.
        messages = turns.owed(
            update.outbox, MOST_FOLLOW_UPS - 1 if live.venue.replies_only else None
        )
        for events in messages:
            outgoing = turns.outgoing(update, events, context, events is not messages[-1], True)
            message = outgoing.message
            news = message.pings if update.outbox.owed else ()
            pings = [user for user in news if user != interaction.user.id]
            message = message._replace(text="\n".join([message.text, *notes]), pings=pings)
            show = first if events is messages[0] else replies.follow_up
            if not await self._answer(interaction, show, live, outgoing._replace(message=message)):
                return

    async def edit_clicked(self, interaction: Interaction, update: MatchUpdate) -> None:
        """Show the newest board in place of the message that was clicked."""
        context, events = self._sender.context(update.live.venue), turns.newest(update.outbox)
        outgoing = turns.outgoing(update, events, context, more=False)
        await self._answer(interaction, replies.edit_clicked, update.live, outgoing)

    async def post(self, update: MatchUpdate, *, pings: bool = True) -> bool:
        """Post the match's next message, or else its newest board. Returns whether it arrived."""
        live = update.live
        outgoing = turns.first_owed(update, self._sender.context(live.venue))
        if not pings:
            outgoing = outgoing._replace(message=outgoing.message._replace(pings=()))
        return await self._sender.send(_post(live), outgoing)

    async def _answer(
        self, interaction: Interaction, show: Show, live: LiveMatch, outgoing: Outgoing
    ) -> bool:
        # The computer's turn follows within seconds, even where a post would be refused.
        if live.venue.replies_only or live.computer is not None:
            show = partial(self._channels.show_and_remember, show)
        sorry = language_of(interaction).say("Your game is saved. The board will follow shortly.")
        return await self._sender.answer(interaction, show, _post(live), outgoing, sorry)


def _post(live: LiveMatch) -> Post[NewTurn]:
    """Stands for the match's stored post, if it has one: `record_shown` replaces that."""
    return Post(NewTurn(), live.id, live.venue)
