"""Getting each interaction to its method, and seeing that it is answered whatever happens."""

import asyncio
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import Any

from discord import Interaction, InteractionType

from bot.app import App
from bot.chat.address import Address, read_address
from bot.chat.error_replies import answer_error
from bot.chat.languages import language_of
from bot.chat.replies import record_arrival
from bot.chat.worded_error import WordedError
from bot.language import Language
from bot.matches.refused import StaleError
from bot.model import MatchUpdate

Click = Callable[[Interaction, Any], Awaitable[None]]

_CLOSING_SECONDS = 10
_LAST_ANSWER_SECONDS = 2


class _Stop(Enum):
    """Why the router cancelled a request whose user is still to be answered."""

    ERASED = auto()
    RESTARTED = auto()

    def explain(self, lang: Language) -> str:
        if self is _Stop.ERASED:
            return lang.say("You erased your data, so I stopped that.")
        return lang.say(
            "I had to restart before I could answer. Your games are safe. Try again in a minute."
        )


class Router:
    """Gives each click to the method for its address, and tracks every request under way."""

    def __init__(self, app: App) -> None:
        self._app = app
        self.kinds: dict[str, type[Address]] = {}
        self._clicks: dict[type[Address], Click] = {}
        self._in_flight: dict[asyncio.Task[Any], Interaction] = {}
        self._closing = False

    def add(self, kind: type[Address], click: Click) -> None:
        tag = kind.__struct_config__.tag
        if not isinstance(tag, str) or tag in self.kinds:
            raise ValueError(f"{kind.__name__} needs a tag of its own.")
        self.kinds[tag], self._clicks[kind] = kind, click

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is InteractionType.component:
            data: Any = interaction.data
            to = read_address(self.kinds, data["custom_id"], data.get("values"))
            await self.serve(interaction, lambda: self._click(interaction, to))

    async def serve(self, interaction: Interaction, answer: Callable[[], Awaitable[None]]) -> None:
        """Run `answer`, and tell the user privately if it fails or is stopped."""
        lang = language_of(interaction)
        record_arrival(interaction)
        task = asyncio.current_task()
        assert task
        self._in_flight[task] = interaction
        try:
            if self._closing:
                raise WordedError(
                    lang.say("I am restarting, and your game is safe. Try again in a moment.")
                )
            await answer()
        except asyncio.CancelledError as cancelled:
            why = cancelled.args[0] if cancelled.args else None
            if not isinstance(why, _Stop):
                raise
            task.uncancel()
            await answer_error(interaction, WordedError(why.explain(lang)))
        except Exception as error:
            await answer_error(interaction, error)
        finally:
            del self._in_flight[task]

    def stop_others(self, erasing: Interaction) -> None:
        """Cancel the other requests of a user who is being erased, which could store them again."""
        for task, interaction in self._in_flight.items():
            if interaction.user.id == erasing.user.id and interaction is not erasing:
                task.cancel(_Stop.ERASED)

    async def finish(self) -> None:
        """Refuse new requests, and wait a while for those under way before cancelling them."""
        self._closing = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=_CLOSING_SECONDS)
        if self._in_flight:
            self.cancel(_Stop.RESTARTED)
            await asyncio.wait(self._in_flight, timeout=_LAST_ANSWER_SECONDS)

    def cancel(self, why: _Stop | None = None) -> None:
        """Cancel every request under way. Without `why`, their users get no answer."""
        for task in self._in_flight:
            task.cancel(why)

    async def _click(self, interaction: Interaction, to: Address) -> None:
        try:
            await self._clicks[type(to)](interaction, to)
        except StaleError as stale:
            if not await self._catch_up(interaction, stale.update):
                raise

    async def _catch_up(self, interaction: Interaction, current: MatchUpdate) -> bool:
        """Answer an outdated control with the current board, and return whether it did.

        It does so only when the user may have no newer board to use.
        """
        live, outbox, boards = current.live, current.outbox, self._app.boards
        if live.venue.channel_id != interaction.channel_id:
            return False
        at_rest = not (outbox.owed or live.match.over or boards.is_sending(live))
        if at_rest and interaction.message and interaction.message.id == outbox.message_id:
            await boards.edit_clicked(interaction, current)  # a late edit may have set it back
        elif (at_rest and live.venue.replies_only) or await boards.is_held_up(current):
            await boards.reply(interaction, current)
        else:
            return False
        return True
