"""Keeping Discord's long waits out of discord.py, so that any request is safe to cancel.

discord.py sleeps through a wait inside the request, however long it is. If that request is
cancelled during a global wait, every later one is blocked until a restart. If it is left to run,
it lands long after its caller has tried again. So discord.py is never told that a wait is global,
and a long wait raises `RateLimited` at once, in every request that it covers.
"""

import asyncio
import logging
import re
from math import inf
from typing import NamedTuple

from aiohttp import TraceConfig, TraceRequestEndParams, TraceRequestStartParams, hdrs
from discord import RateLimited
from msgspec import json

log = logging.getLogger(__name__)

_SHORT_SECONDS = 8  # a wait up to this long is slept through, well within a request's time
_GLOBAL = "global"

_Request = TraceRequestStartParams | TraceRequestEndParams


class _Wait(NamedTuple):
    ends: float  # on the event loop's clock
    seconds: float  # its whole length


class RateLimits:
    """Sees every request to Discord and its response, through the client's `http_trace`."""

    def __init__(self) -> None:
        self._waits: dict[str, _Wait] = {}  # by route, or _GLOBAL
        self._longest_sleep = inf
        self.trace = TraceConfig()
        self.trace.on_request_start.append(self._before)
        self.trace.on_request_end.append(self._after)

    def raise_long_waits(self) -> None:
        """Stop sleeping through long waits, which only the login has time for."""
        self._longest_sleep = _SHORT_SECONDS

    async def _before(self, _: object, __: object, request: TraceRequestStartParams) -> None:
        """Hold a request back while Discord would refuse it.

        A long wait raises until its very end, or a late post would overtake those that it put off.
        """
        while self._waits and (wait := self._wait_for(request)):
            left = wait.ends - asyncio.get_running_loop().time()
            if wait.seconds > self._longest_sleep:
                raise RateLimited(left)
            await asyncio.sleep(left)

    async def _after(self, _: object, __: object, request: TraceRequestEndParams) -> None:
        """Note any wait in a response, and take out what discord.py must not act on.

        aiohttp has no public way to change a response, hence its two private names.
        """
        response = request.response
        if response.status == 429 and response.content_type == "application/json":
            body = await response.json()
            seconds = float(body.get("retry_after", 0))
            is_global = body.pop("global", False) and _counts_globally(request)
            self._note(_GLOBAL if is_global else _route(request), seconds)
            if seconds > self._longest_sleep:
                log.warning("Discord asks for a wait of %.0f s (global: %s)", seconds, is_global)
                raise RateLimited(seconds)
            response._body = json.encode(body)
        elif (
            seconds := float(response.headers.get("X-RateLimit-Reset-After", 0))
        ) > _SHORT_SECONDS:
            # When it sees that none remain, discord.py keeps even a good answer until the reset.
            response._cache["headers"] = headers = response.headers.copy()
            if headers.pop("X-RateLimit-Remaining", None) == "0":
                self._note(_route(request), seconds)

    def _wait_for(self, request: _Request) -> _Wait | None:
        now = asyncio.get_running_loop().time()
        self._waits = {key: wait for key, wait in self._waits.items() if wait.ends > now}
        keys = [_route(request), _GLOBAL] if _counts_globally(request) else [_route(request)]
        return max((self._waits[key] for key in keys if key in self._waits), default=None)

    def _note(self, key: str, seconds: float) -> None:
        wait = _Wait(asyncio.get_running_loop().time() + seconds, seconds)
        self._waits[key] = max(wait, self._waits.get(key, wait))


def _counts_globally(request: _Request) -> bool:
    """Whether a request is under the global limit. Answers to interactions are not."""
    return hdrs.AUTHORIZATION in request.headers


def _route(request: _Request) -> str:
    """Name what a limit counts: one kind of request in one channel, server or interaction."""
    return request.method + re.sub(r"(messages|members)/\d+", r"\1", request.url.path)
