"""What every cog shares: the services, and the guard that gets each interaction an answer."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from discord import Interaction, InteractionType, app_commands
from discord.ext import commands

from bot.runner import Runner
from bot.store import settings
from bot.store.records import Player
from bot.tables import RefusedError, Room
from bot.tables.coach import Coach
from bot.ui.courier import Courier
from bot.ui.errors import answer_error

P = ParamSpec("P")
C = TypeVar("C", bound="Cog")
Click = Callable[..., Awaitable[None]]
F = TypeVar("F", bound=Click)
Callback = Callable[Concatenate[C, Interaction, P], Coroutine[Any, Any, None]]

_CLOSING_SECONDS = 10


@dataclass
class App:
    room: Room
    courier: Courier
    coach: Coach
    runner: Runner
    clicks: dict[str, Click] = field(default_factory=dict)  # by verb
    in_flight: set[asyncio.Task[Any]] = field(default_factory=set)
    closing: bool = False

    async def serve(
        self, interaction: Interaction, callback: Callable[[], Awaitable[None]]
    ) -> None:
        task = asyncio.current_task()
        assert task
        self.in_flight.add(task)
        try:
            if self.closing:
                raise RefusedError("I am restarting, and your game is safe. Try again in a moment.")
            await callback()
        except Exception as error:
            await answer_error(interaction, error)
        finally:
            self.in_flight.discard(task)

    async def close(self) -> None:
        """Take nothing new, let what is in flight finish, and then stop everything."""
        self.closing = True
        if self.in_flight:
            await asyncio.wait(self.in_flight, timeout=_CLOSING_SECONDS)
        await self.runner.close()
        await self.coach.engine.close()
        for task in self.in_flight:
            task.cancel()
        await self.courier.tidier.close()
        await self.room.database.close()

    async def on_interaction(self, interaction: Interaction) -> None:
        """Route a click by its address. A menu's choices follow the address's own values."""
        if interaction.type is not InteractionType.component:
            return
        data: Any = interaction.data
        verb, *values = data["custom_id"].split(":")
        callback = self.clicks.get(verb, _retired)
        await self.serve(
            interaction, lambda: callback(interaction, *values, *data.get("values", ()))
        )


class Cog(commands.Cog):
    def __init__(self, app: App) -> None:
        self.app = app
        self.room, self.database, self.courier = app.room, app.room.database, app.courier
        for name, member in vars(type(self)).items():
            if verb := getattr(member, "verb", None):
                app.clicks[verb] = getattr(self, name)

    async def reader(self, interaction: Interaction) -> Player:
        """The caller, with their preferences."""
        user = interaction.user
        return Player(
            user.id, user.display_name, await self.database.read(settings.of_player, user.id)
        )


def slash(
    name: str, description: str
) -> Callable[[Callback[C, P]], app_commands.Command[C, P, None]]:
    def register(callback: Callback[C, P]) -> app_commands.Command[C, P, None]:
        @wraps(callback)
        async def served(
            cog: C, interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs
        ) -> None:
            await cog.app.serve(interaction, lambda: callback(cog, interaction, *args, **kwargs))

        return app_commands.Command(name=name, description=description, callback=served)

    return register


def click(verb: str) -> Callable[[F], F]:
    """Make a method the callback of the buttons and menus whose address starts with `verb`."""

    def register(callback: F) -> F:
        vars(callback)["verb"] = verb
        return callback

    return register


async def _retired(interaction: Interaction, *values: str) -> None:
    raise RefusedError("That button no longer does anything. `/board` shows the game as it stands.")
