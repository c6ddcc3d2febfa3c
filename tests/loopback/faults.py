"""Ways for a request to go wrong."""

import asyncio
from random import Random

from aiohttp import web
from msgspec import Struct, field, json

from tests.loopback.world import Channel


class Fault(Struct, eq=False):
    """Put one in `Discord.faults`. The first that applies to a request strikes it."""

    route: str  # the name of a method of `Rest`: "answer", "follow_up", "post", "edit"...
    how: int | str | asyncio.Event  # a status, "reset", "expired", or a stall until it is set
    channel: Channel | None = None  # None: anywhere
    times: float = 1
    arrived: bool = False  # the request takes effect first, and only the response is spoilt
    wait: float = 0.05  # what a 429 asks for
    chance: float = 1
    rng: Random = field(default_factory=lambda: Random(0))
    struck: int = 0

    def strikes(self, route, channel):
        applies = route == self.route and self.channel in (None, channel)
        if hit := applies and self.struck < self.times and self.rng.random() < self.chance:
            self.struck += 1
        return hit

    async def spoil(self, request, interaction):
        """The response to give in place of the true one, if there is to be another."""
        if isinstance(self.how, asyncio.Event):
            await self.how.wait()
        elif self.how == "expired":
            interaction.closed.set()
        elif self.how == "reset":
            if request.transport:
                request.transport.abort()
            return web.Response()
        else:
            return respond({"code": 0, "message": "Injected", "retry_after": self.wait}, self.how)
        return None


def respond(body, status=200):
    # discord.py takes a 429 with no Via for a ban, and reads JSON only under this exact type.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.encode(body), status=status, headers=headers)
