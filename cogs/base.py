"""What every cog shares, and the decorators that make a method a command or a control's answer."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from inspect import signature
from typing import Any, Concatenate

from discord import Interaction, app_commands
from discord.ext import commands

from bot.app import App
from bot.chat.languages import language_of
from bot.chat.message import Message
from bot.chat.messages.position_message import position_message
from bot.chat.tutoring import act_or_stop
from bot.chat.venues import check_member, request, venue
from bot.matches import lookup
from bot.matches.intents import Intent
from bot.model import DIRECT, LiveMatch, MatchStep, Player
from bot.rules import Seat, Situation
from bot.store import settings_rows
from cogs.router import Router

type Callback[C, **P] = Callable[Concatenate[C, Interaction, P], Coroutine[Any, Any, None]]

# The arguments of a command, or a group of them, that is offered only in servers with the bot.
SERVERS_ONLY: dict[str, Any] = {
    "allowed_contexts": app_commands.AppCommandContext(
        guild=True, dm_channel=False, private_channel=False
    ),
    "allowed_installs": app_commands.AppInstallationType(guild=True, user=False),
}


class Cog(commands.Cog):
    """The commands and controls of one subject. Its `click` methods are given to the router."""

    def __init__(self, app: App, router: Router) -> None:
        self.app, self.router = app, router
        self.service, self.boards = app.service, app.boards
        for name, member in vars(type(self)).items():
            if kind := getattr(member, "address_kind", None):
                router.add(kind, getattr(self, name))

    async def reader(self, interaction: Interaction) -> Player:
        """Return the caller as a player, with their preferences."""
        user = interaction.user
        preferences = await self.service.read(settings_rows.of_player, user.id)
        return Player(user.id, user.display_name, preferences)

    async def position_shown(self, interaction: Interaction, situation: Situation) -> Message:
        """Draw a position that the caller has sent, as an ID or in a file."""
        preferences = (await self.reader(interaction)).preferences
        in_server = venue(interaction).guild_id != DIRECT
        return position_message(language_of(interaction), situation, preferences, in_server)

    async def seated(
        self, interaction: Interaction, at: MatchStep | None = None
    ) -> tuple[LiveMatch, Seat]:
        """Return the caller's match in this channel, and their seat in it.

        `at` is the step that a clicked control was made for. A command has none.
        """
        return await self.service.read(lookup.seated, request(interaction, at))

    async def act(
        self, interaction: Interaction, intent: Intent, at: MatchStep | None = None
    ) -> None:
        """Act in the caller's match and answer with the new turn, unless the tutor steps in."""
        if update := await act_or_stop(self.service, self.app.engine, interaction, intent, at):
            await self.boards.reply(interaction, update)


def slash[C: Cog, **P](
    name: str,
    description: str,
    *,
    servers_only: bool = False,
    group: app_commands.Group | None = None,
) -> Callable[[Callback[C, P]], app_commands.Command[C, P, None]]:
    """Make a method a slash command, which the router serves."""

    def register(callback: Callback[C, P]) -> app_commands.Command[C, P, None]:
        @wraps(callback)
        async def served(
            cog: C, interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs
        ) -> None:
            async def answer() -> None:
                if servers_only or not interaction.is_user_integration():
                    check_member(interaction)
                await callback(cog, interaction, *args, **kwargs)

            await cog.router.serve(interaction, answer)

        where = SERVERS_ONLY if servers_only and not group else {}
        command: app_commands.Command[C, P, None] = app_commands.Command(
            name=name, description=description, callback=served, **where
        )
        if group:
            group.add_command(command)
        return command

    return register


def click[F: Callable[..., Awaitable[None]]](method: F) -> F:
    """Make a method answer the controls whose address has the type of its last parameter."""
    *_, address = signature(method).parameters.values()
    vars(method)["address_kind"] = address.annotation
    return method
