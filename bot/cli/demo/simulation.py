"""simcord, which is made for tests, adapted for people.

This file and the two in assets/demo are all that use simcord's private names. Its version is
pinned, and tests/cli/test_demo.py fails if one of these overrides stops taking effect.
"""

import asyncio
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from importlib.resources import files
from io import BytesIO
from typing import Any

import discord
from aiohttp import web
from PIL import Image
from simcord import ChannelHandle, Env, MemberActor, SetupError
from simcord._clock import Clock
from simcord.preview import Preview
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._pages import _Page as Tab
from simcord.preview._server import PreviewServer

_ANSWER_SECONDS = 3  # as long as Discord waits
_FOLLOW_UP_SECONDS = 0.1
_ADDITIONS = {"/app.js": "page.js", "/preview.css": "page.css"}


class Simulation(Env):
    """A simulated Discord that runs in real time.

    Left alone, simcord stops the clock, and after each tap waits until the bot has nothing left to
    do. That would include its timers and the engine's analysis.
    """

    def __init__(self, bot: discord.Client) -> None:
        super().__init__(bot)
        self.backend.clock = _RealClock()

    @contextmanager
    def _bot_scope(self) -> Iterator[None]:
        """Leave the bot's tasks and timers alone. simcord's own scope would take them over."""
        yield

    async def _settle_internal(self, *, dispatch: str | None = None, **_: Any) -> None:
        """Wait for the answer to an interaction, and for what follows it at once."""
        if dispatch != "INTERACTION_CREATE":
            return
        interaction = next(reversed(self.backend.interactions.values()))
        with suppress(TimeoutError):
            async with asyncio.timeout(_ANSWER_SECONDS):
                while not interaction.responded:  # noqa: ASYNC110
                    await asyncio.sleep(0.01)
        if self._preview:  # a page would otherwise show the follow-up half a second later
            await asyncio.sleep(_FOLLOW_UP_SECONDS)


class _RealClock(Clock):
    def now(self) -> datetime:
        return datetime.now(UTC)


class Page(Preview):
    """Shows channels and their threads, and whatever the bot posts in them unprompted."""

    _PAGE_LEASE_SECONDS = math.inf  # a tab in the background may stop asking for news

    def __init__(
        self,
        env: Env,
        channels: Sequence[ChannelHandle],
        viewers: Sequence[MemberActor],
        port: int | None,
    ) -> None:
        super().__init__(
            env,
            channels[0],
            tuple(viewers),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port or 0,
        )
        self._text_channels = channels
        self._server = _Server(self, port or 0)
        self._media_worker = _Pictures()
        self._requests_shown: dict[str, int] = {}  # by tab

    def _channels(self) -> dict[int, ChannelHandle]:
        return {
            each.id: each for parent in self._text_channels for each in (parent, *parent.threads)
        }

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """Put no message in focus, so that a tab follows the newest."""

    def _publish(self, page: Tab, **why: Any) -> None:
        self._advance_presentation_time()
        self._requests_shown[page.id] = len(self.env.http_requests)
        super()._publish(page, **why)

    def _page_payload(self, page: Tab) -> dict[str, Any]:
        if self._requests_shown[page.id] != len(self.env.http_requests):
            self._publish(page, reason="refresh")
        channels = [
            {"id": str(each.id), "name": each.name, "thread": each.is_thread}
            for each in self._channels().values()
        ]
        return super()._page_payload(page) | {"channels": channels}

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> Tab:
        self.channel = self._text_channels[0]
        return super()._open_page(viewer_id, target_id)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        tab = self._get_page(context_id)
        self.channel = self._channels()[tab.channel_id]
        # simcord would drop a tap that crossed with news of any other message.
        return await super()._action(context_id, {**body, "published_revision": tab.revision})

    def _prepare_action(self, page: Tab, kind: str, body: Mapping[str, Any]) -> Any:
        """Prepare a tab's action. A "focus" that names a channel is page.js opening that one."""
        if kind == "focus" and "channel_id" in body:
            if not (channel := self._channels().get(int(body["channel_id"]))):
                raise SetupError("no such channel")
            page.channel_id, self.channel = channel.id, channel
            return super()._prepare_action(page, "history", {"direction": "latest"})
        if kind in ("click", "select", "run_command", "send_message"):
            page.window_end_id = None  # back from earlier messages, to where the answer will be
        return super()._prepare_action(page, kind, body)


class _Server(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if name := _ADDITIONS.get(request.path):
            response.text = (
                f"{response.text}\n{(files('assets') / 'demo' / name).read_text('utf-8')}"
            )
        return response


class _Pictures(MediaWorker):
    """Passes on the bot's pictures as they are. simcord would encode each again in a process."""

    async def validate(self, key: str, blob: bytes, **_: Any) -> MediaInfo:
        with Image.open(BytesIO(blob)) as picture:
            kind = picture.format or ""
            return MediaInfo(kind, *picture.size, 1, len(blob), blob, Image.MIME[kind])
