"""Ending a game early: resigning, cancelling, claiming on time and aborting."""

from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.chat import access, text
from bot.chat.messages.resign_menu import Concede, MakeOffer, more_menu, resign_menu
from bot.chat.messages.turn_controls import AnswerOffer, Claim, More
from bot.chat.replies import follow_up, reply_privately
from bot.chat.venues import request
from bot.matches import RefusedError, intents, lookup, playing
from bot.model import MatchStep
from bot.rules import Win
from bot.rules.actions import Accept
from cogs.base import Cog, click, slash

_ANSWERS: dict[str, intents.Intent] = {
    "accept": intents.plain(Accept),
    "refuse": intents.refuse,
    "withdraw": intents.withdraw,
}


class Endings(Cog):
    @slash("resign", "Offer to resign this game, or concede")
    @app_commands.describe(offer="What you offer to lose. Leave it out to see your choices")
    async def resign(
        self,
        interaction: Interaction,
        offer: Literal["single", "gammon", "backgammon"] | None = None,
    ) -> None:
        if offer:
            await self.act(interaction, intents.offer(Win[offer.upper()]))
        else:
            await reply_privately(interaction, resign_menu(*await self.seated(interaction)))

    @slash("cancel", "Offer to stop this match with no result")
    async def cancel(self, interaction: Interaction) -> None:
        await self.act(interaction, intents.offer(None))

    @slash("claim", "Win the match when your opponent has run out of time")
    async def claim(self, interaction: Interaction) -> None:
        await self._claim(interaction, None)

    @slash("abort", "Stop the match in this channel with no result (moderators)", servers_only=True)
    @app_commands.describe(reason="Why, which is announced with your name")
    @app_commands.default_permissions(manage_messages=True)
    async def abort(self, interaction: Interaction, reason: Range[str, 0, 200] = "") -> None:
        if not interaction.permissions.manage_messages:
            raise RefusedError("Aborting a match takes the Manage Messages permission here.")
        aborted = await self.service.run(playing.abort, request(interaction), reason)
        await self.sender.reply(interaction, aborted)

    @click
    async def make_offer(self, interaction: Interaction, to: MakeOffer) -> None:
        await self.act(interaction, intents.offer(to.win), to.at)

    @click
    async def concede(self, interaction: Interaction, to: Concede) -> None:
        await self.act(interaction, intents.concede, to.at)

    @click
    async def answer_offer(self, interaction: Interaction, to: AnswerOffer) -> None:
        await self.act(interaction, _ANSWERS[to.choice], to.at)

    @click
    async def claim_clicked(self, interaction: Interaction, to: Claim) -> None:
        await self._claim(interaction, to.at)

    @click
    async def more(self, interaction: Interaction, to: More) -> None:
        asked = request(interaction, to.at)
        current, seat = await self.service.read(lookup.seated_with_outbox, asked, any_step=True)
        live = current.live
        menu = more_menu(live, seat, intents.may_claim(live, seat, self.service.now()))
        if current.outbox.owed and not self.sender.is_sending(live.id):
            await self.sender.reply(interaction, current)
            await follow_up(interaction, menu, private=True)
        else:
            await reply_privately(interaction, menu)

    async def _claim(self, interaction: Interaction, at: MatchStep | None) -> None:
        live, seat = await self.seated(interaction, at)
        late = live.players[1 - seat]
        if intents.may_claim(live, seat, self.service.now()) and await access.is_locked_out(
            interaction.client, live.venue.channel_id, late.user_id or 0, within=live.terms.pace
        ):
            await self.service.run(playing.excuse, request(interaction, live.at))
            raise RefusedError(
                f"{text.bold(late.name)} could not get into this channel, so their time starts"
                " again. Let them in, or use `/resume` in a channel that you both can use."
            )
        await self.act(interaction, intents.claim, at)
