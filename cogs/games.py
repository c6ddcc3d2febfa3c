"""Matches under way: listing them, and bringing back one that cannot go on where it is."""

from contextlib import suppress

from discord import Interaction, app_commands

from bot.chat import access, text, venues
from bot.chat.controls import MOST_OPTIONS
from bot.chat.error_replies import discord_trouble
from bot.chat.languages import language_of
from bot.chat.message import Message
from bot.chat.messages.matches.games_message import (
    PAGE_SIZE,
    GamesPage,
    own_games_message,
    server_games_message,
    title,
)
from bot.chat.replies import edit_clicked, reply_privately
from bot.chat.venues import request
from bot.chat.worded_error import WordedError
from bot.language import Language, translatable
from bot.matches import lookup, playing
from bot.model import DIRECT, LiveMatch, MatchUpdate
from bot.rules import Seat
from bot.store import StorageError, match_rows, outbox_rows
from cogs.base import Cog, click, slash


class Games(Cog):
    @slash("games", translatable("List your matches under way, your turn first"))
    @app_commands.describe(
        everyone=translatable("List every match in this server that you may see")
    )
    async def games(self, interaction: Interaction, everyone: bool = False) -> None:
        await reply_privately(interaction, await self._page(interaction, GamesPage(everyone, 0)))

    @click
    async def turn_page(self, interaction: Interaction, to: GamesPage) -> None:
        await edit_clicked(interaction, await self._page(interaction, to))

    @slash(
        "resume",
        translatable("Bring back a match whose channel is archived, locked, gone or closed to you"),
    )
    @app_commands.describe(match=translatable("Which match, if you have several"))
    async def resume(self, interaction: Interaction, match: str = "") -> None:
        lang = language_of(interaction)
        current = _meant(lang, await self._own(interaction), match)
        live = current.live
        await interaction.response.defer(ephemeral=True)
        locked_out = await _locked_out(interaction.client.get_channel(live.venue.channel_id), live)
        if locked_out or not await self._reopen(interaction, current):
            venues.check_permissions(interaction, thread=False)
            await _check_both_can_play(interaction, live)
            asked, mover_was_out = request(interaction), live.match.situation.to_act in locked_out
            await access.forget_deleted_channels(interaction.client, self.service, asked.venue)
            current = await self.service.run(playing.move_here, asked, live.id, mover_was_out)
        venue = current.live.venue
        goes_on = lang.say("Your match goes on in {link}", link=text.link(venue))
        answer = await reply_privately(interaction, goes_on)
        if venue.replies_only and venue.channel_id == interaction.channel_id:
            self.app.channels.remember(interaction, answer)
            await self.boards.post(current, pings=False)

    @resume.autocomplete("match")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        lang = language_of(interaction)
        with suppress(StorageError):
            user_id, own = interaction.user.id, await self._own(interaction)
            names = [f"{title(lang, each.live, user_id)} · {each.live.id}" for each in own]
            fitting = [name[-100:] for name in names if typed.casefold() in name.casefold()]
            return [app_commands.Choice(name=name, value=name) for name in fitting[:MOST_OPTIONS]]
        return []

    async def _own(self, interaction: Interaction) -> list[MatchUpdate]:
        return await self.service.read(lookup.own_matches, request(interaction))

    async def _page(self, interaction: Interaction, to: GamesPage) -> Message:
        lang = language_of(interaction)
        user_id, guild_id = interaction.user.id, venues.venue(interaction).guild_id
        if not to.everyone or guild_id == DIRECT:
            own = await self._own(interaction)
            return own_games_message(lang, own, user_id, to.page, self.service.now(), guild_id)
        channels, first = venues.visible_channels(interaction), to.page * PAGE_SIZE
        found = await self.service.read(
            match_rows.open_in_server, guild_id, user_id, channels, PAGE_SIZE + 1, first
        )
        return server_games_message(lang, found, to.page)

    async def _reopen(self, interaction: Interaction, current: MatchUpdate) -> bool:
        """Try to let the match go on where it is, and return whether it can.

        Posting its board there reopens an archived thread.
        """
        live = current.live
        if live.set_aside or live.venue.replies_only:
            return not live.set_aside
        channel = interaction.client.get_channel(live.venue.channel_id)
        if channel and not getattr(channel, "archived", False) and not current.outbox.channel_lost:
            return True
        if await self.boards.post(current, pings=False):
            return True
        if (await self.service.read(outbox_rows.load, live.id)).channel_lost:
            return False
        raise WordedError(discord_trouble(language_of(interaction)))  # its channel may be fine


def _meant(lang: Language, own: list[MatchUpdate], chosen: str) -> MatchUpdate:
    """Find the match to resume: the one chosen, else one that is stuck, else the only one."""
    if chosen.strip():
        meant = [each for each in own if str(each.live.id) == chosen.split()[-1]]
    else:
        meant = [each for each in own if each.outbox.channel_lost or each.live.set_aside][:1] or own
    if len(meant) > 1:
        raise WordedError(lang.say("Pick one with the `match` option."))
    if not meant:
        raise WordedError(lang.say("You have no such match under way here."))
    return meant[0]


async def _locked_out(channel: object, live: LiveMatch) -> list[Seat]:
    return [seat for seat in live.people if await access.is_locked_out(channel, live, seat)]


async def _check_both_can_play(interaction: Interaction, live: LiveMatch) -> None:
    """Refuse to move a match to a channel that one of its players cannot use.

    Otherwise a player could take the match somewhere hidden and claim it on time.
    """
    lang = language_of(interaction)
    here = venues.venue(interaction)
    if (
        live.computer is None
        and here.guild_id != DIRECT
        and (here.private or await _locked_out(interaction.channel, live))
    ):
        raise WordedError(
            lang.say("Your opponent could not play here. Use a channel that you share.")
        )
