"""Ending a game early: resigning, cancelling, claiming on time and aborting."""

from contextlib import suppress

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.chat import access, text
from bot.chat.languages import language_of
from bot.chat.messages.matches.resign_menu import (
    Concede,
    MakeOffer,
    more_menu,
    possible_offers,
    resign_menu,
)
from bot.chat.messages.matches.turn_controls import AnswerOffer, Claim, More
from bot.chat.replies import follow_up, reply_privately
from bot.chat.venues import request
from bot.chat.worded_error import WordedError
from bot.language import Language, translatable
from bot.matches import RefusedError, intents, lookup, playing, timeouts
from bot.model import MatchStep
from bot.rules import Win
from bot.rules.actions import Accept
from bot.store import StorageError
from cogs.base import Cog, click, slash

_ANSWERS: dict[str, intents.Intent] = {
    "accept": intents.plain(Accept),
    "refuse": intents.refuse,
    "withdraw": intents.withdraw,
}
_OFFERS = {
    # Translators: what a player types after /resign, to offer a single game.
    Win.SINGLE: translatable("single"),
    # Translators: what a player types after /resign, to offer a gammon.
    Win.GAMMON: translatable("gammon"),
    # Translators: what a player types after /resign, to offer the triple loss.
    Win.BACKGAMMON: translatable("backgammon"),
}


class Endings(Cog):
    @slash("resign", translatable("Offer to resign this game, or concede"))
    @app_commands.describe(
        offer=translatable("What you offer to lose. Leave it out to see your choices")
    )
    async def resign(self, interaction: Interaction, offer: str = "") -> None:
        lang = language_of(interaction)
        if win := _named_win(lang, offer):
            await self.act(interaction, intents.offer(win))
        else:
            await reply_privately(interaction, resign_menu(lang, *await self.seated(interaction)))

    @resign.autocomplete("offer")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        lang = language_of(interaction)
        with suppress(RefusedError, StorageError):
            offers = [_OFFERS[win] for win in possible_offers(*await self.seated(interaction))]
            return [app_commands.Choice(name=lang.say(name), value=name) for name in offers]
        return []

    @slash("cancel", translatable("Offer to stop this match with no result"))
    async def cancel(self, interaction: Interaction) -> None:
        await self.act(interaction, intents.cancel(self.app.engine.available))

    @slash("claim", translatable("Win the match when your opponent has run out of time"))
    async def claim(self, interaction: Interaction) -> None:
        await self._claim(interaction, None)

    @slash(
        "abort",
        translatable("Stop the match in this channel with no result (moderators)"),
        servers_only=True,
    )
    @app_commands.describe(reason=translatable("Why, which is announced with your name"))
    @app_commands.default_permissions(manage_messages=True)
    async def abort(self, interaction: Interaction, reason: Range[str, 0, 200] = "") -> None:
        lang = language_of(interaction)
        if not interaction.permissions.manage_messages:
            raise WordedError(
                lang.say("Aborting a match takes the Manage Messages permission here.")
            )
        aborted = await self.service.run(playing.abort, request(interaction), reason)
        await self.boards.reply(interaction, aborted)

    @click
    async def make_offer(self, interaction: Interaction, to: MakeOffer) -> None:
        intent = intents.offer(to.win) if to.win else intents.cancel(self.app.engine.available)
        await self.act(interaction, intent, to.at)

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
        lang = language_of(interaction)
        asked = request(interaction, to.at)
        current, seat = await self.service.read(lookup.seated_with_outbox, asked, any_step=True)
        live = current.live
        menu = more_menu(lang, live, seat, intents.may_claim(live, seat, self.service.now()))
        if await self.boards.is_held_up(current):
            await self.boards.reply(interaction, current)
            await follow_up(interaction, menu, private=True)
        else:
            await reply_privately(interaction, menu)

    async def _claim(self, interaction: Interaction, at: MatchStep | None) -> None:
        """Claim the match on time, or restart the turn of an opponent who may be locked out."""
        lang = language_of(interaction)
        live, seat = await self.seated(interaction, at)
        if intents.may_claim(live, seat, self.service.now()) and (
            live.clock.locked_out
            or await access.is_locked_out(interaction.channel, live, 1 - seat, live.clock.limit)
        ):
            await self.service.run(timeouts.refuse_claim, request(interaction, live.at))
            raise WordedError(
                lang.say(
                    "I cannot be sure that {name} could get into this channel, so their time starts"
                    " again. Let them in, or use `/resume` in a channel that you both can use.",
                    name=text.bold(text.names(lang, live)[1 - seat]),
                )
            )
        await self.act(interaction, intents.claim, at)


def _named_win(lang: Language, typed: str) -> Win | None:
    """Read the `offer` option. Discord may submit a choice's English value or its shown name."""
    word = typed.strip().casefold()
    named = (win for win, name in _OFFERS.items() if word in (name, lang.say(name).casefold()))
    return next(named, None)
