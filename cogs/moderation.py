"""Moderators' corrections to the leaderboard."""

from contextlib import suppress
from itertools import islice

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.chat.controls import MOST_OPTIONS
from bot.chat.languages import language_of
from bot.chat.messages.club.correction_message import (
    LONGEST_REASON,
    exclusion_message,
    result_label,
    void_message,
)
from bot.chat.replies import reply_once
from bot.chat.venues import request, subject, venue
from bot.chat.worded_error import WordedError
from bot.club import corrections
from bot.language import translatable
from bot.model import Moderation, Player
from bot.store import Db, StorageError, history_rows
from cogs.base import SERVERS_ONLY, Cog, slash

Reason = Range[str, 1, LONGEST_REASON]

_REASON = translatable("Why, which is announced with your name")
_PICK = {
    # Translators: "its" is the match's.
    "player": translatable("One of its players"),
    "match": translatable("Pick it from the list, or type the opponent’s name to find it"),
    "reason": _REASON,
}


class Corrections(Cog):
    correct = app_commands.Group(
        name="correct",
        description=translatable("Mend the leaderboard (moderators)"),
        default_permissions=discord.Permissions(manage_messages=True),
        **SERVERS_ONLY,
    )

    @slash(
        "void",
        translatable("Take back what a rated match gave and cost"),
        servers_only=True,
        group=correct,
    )
    @app_commands.describe(**_PICK)
    async def void(
        self, interaction: Interaction, player: discord.User, match: str, reason: Reason
    ) -> None:
        await self._set_voided(interaction, player, match, reason, voided=True)

    @slash("restore", translatable("Count a voided match again"), servers_only=True, group=correct)
    @app_commands.describe(**_PICK)
    async def restore(
        self, interaction: Interaction, player: discord.User, match: str, reason: Reason
    ) -> None:
        await self._set_voided(interaction, player, match, reason, voided=False)

    @slash(
        "exclude",
        translatable("Keep a player off the leaderboard"),
        servers_only=True,
        group=correct,
    )
    @app_commands.describe(player=translatable("Whom to keep off"), reason=_REASON)
    async def exclude(self, interaction: Interaction, player: discord.User, reason: Reason) -> None:
        await self._set_excluded(interaction, player, reason, excluded=True)

    @slash(
        "include",
        translatable("Let a player back on the leaderboard"),
        servers_only=True,
        group=correct,
    )
    @app_commands.describe(player=translatable("Whom to let back"), reason=_REASON)
    async def include(self, interaction: Interaction, player: discord.User, reason: Reason) -> None:
        await self._set_excluded(interaction, player, reason, excluded=False)

    @void.autocomplete("match")
    async def suggest_counted(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._suggest(interaction, typed, voided=False)

    @restore.autocomplete("match")
    async def suggest_voided(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._suggest(interaction, typed, voided=True)

    async def _suggest(
        self, interaction: Interaction, typed: str, voided: bool
    ) -> list[Choice[str]]:
        """List the named player's results whose label holds the `typed` text."""
        lang = language_of(interaction)

        def fitting(db: Db) -> list[Choice[str]]:
            results = history_rows.rated_results(db, venue(interaction).guild_id, player.id, voided)
            choices = (Choice(name=result_label(lang, r), value=str(r.match_id)) for r in results)
            found = (each for each in choices if typed.casefold() in each.name.casefold())
            return list(islice(found, MOST_OPTIONS))

        if (player := interaction.namespace.player) and _is_moderator(interaction):
            with suppress(StorageError):
                return await self.service.read(fitting)
        return []

    async def _set_voided(
        self, interaction: Interaction, player: discord.User, match: str, reason: str, voided: bool
    ) -> None:
        lang = language_of(interaction)
        by = _moderation(interaction, reason)
        # Discord's apps send the value of a suggestion, or its label once that has been edited.
        labelled = await self._suggest(interaction, match, not voided)
        if len(labelled) == 1 and labelled[0].name == match:
            match = labelled[0].value
        if not (match.isdecimal() and len(match) < 20 and int(match) < 2**63):
            raise WordedError(
                lang.say("Name the player first, and then pick the match from the list.")
            )
        live, ended_at, standings = await self.service.run(
            corrections.set_voided, request(interaction), player.id, int(match), voided
        )
        await reply_once(interaction, void_message(lang, live, ended_at, standings, by, voided))

    async def _set_excluded(
        self, interaction: Interaction, player: discord.User, reason: str, excluded: bool
    ) -> None:
        lang = language_of(interaction)
        by, user = _moderation(interaction, reason), subject(interaction, player)
        await self.service.run(corrections.set_excluded, request(interaction), user.id, excluded)
        named = Player(user.id, user.display_name)
        await reply_once(interaction, exclusion_message(lang, named, by, excluded))


def _is_moderator(interaction: Interaction) -> bool:
    """Whether the caller may manage messages throughout the server.

    The leaderboard is the whole server's, so that permission in one channel is not enough.
    """
    user = interaction.user
    return isinstance(user, discord.Member) and user.guild_permissions.manage_messages


def _moderation(interaction: Interaction, reason: str) -> Moderation:
    """Return who is making a correction and why, or refuse a caller who is not a moderator."""
    if not _is_moderator(interaction):
        lang = language_of(interaction)
        raise WordedError(
            lang.say("Correcting the leaderboard takes Manage Messages in the whole server.")
        )
    return Moderation(request(interaction).player, reason)
