"""Discord's rate limits on the requests that a bot makes unasked."""

from collections import deque
from time import monotonic

from msgspec import Struct

from tests.loopback.faults import respond

A_SECOND = 50  # for the whole bot, as documented
IN_A_CHANNEL, WINDOW = 5, 5.0  # for each route: the figure usually quoted, which is not documented
OLD_EDITS = 30046  # the error for too many edits of messages over an hour old


class Wait(Struct, eq=False):
    """One long wait, to put in `Discord.waits`. It starts when it lets through no more requests."""

    route: str | None  # None: the global limit, on all but interactions
    seconds: float
    code: int = 0
    allows: int = 0  # so many requests first
    announced: bool = False  # whether the headers of those requests count down to it
    ends: float | None = None
    refused: int = 0

    def apply(self, route, signed, now, perform):
        applies = route == self.route if self.route else signed
        if not applies or (self.ends and now >= self.ends):
            return perform()
        if self.allows:
            self.allows -= 1
            response = perform()
            if self.announced:
                self.ends = None if self.allows else now + self.seconds
                response.headers.update(_headers(route, 50, self.allows, self.seconds))
            return response
        self.ends = self.ends or now + self.seconds
        self.refused += 1
        body = {"code": self.code, "retry_after": self.ends - now, "global": not self.route}
        return respond({"message": "Slow", **body}, 429)


class RateLimits:
    """Set `Discord.rate_limits` to one of these."""

    def __init__(self):
        self.refused = 0
        self.busiest_second = 0
        self._recent = deque()
        self._windows = {}  # by route and channel: when it ends, and how many it has had

    def apply(self, route, channel, perform):
        now = monotonic()
        self._recent.append(now)
        while self._recent[0] <= now - 1:
            self._recent.popleft()
        self.busiest_second = max(self.busiest_second, len(self._recent))
        ends, used = self._windows.get((route, channel), (0, 0))
        ends, used = (ends, used + 1) if now < ends else (now + WINDOW, 1)
        self._windows[route, channel] = ends, used

        if (everywhere := len(self._recent) > A_SECOND) or used > IN_A_CHANNEL:
            self.refused += 1
            wait = 1 if everywhere else ends - now
            response = respond({"message": "Slow", "retry_after": wait, "global": everywhere}, 429)
        else:
            response = perform()
        response.headers.update(_headers(route, IN_A_CHANNEL, IN_A_CHANNEL - used, ends - now))
        return response


def _headers(route, limit, remaining, seconds):
    return {
        "X-RateLimit-Bucket": route,
        "X-RateLimit-Limit": str(limit),
        "X-RateLimit-Remaining": str(max(remaining, 0)),
        "X-RateLimit-Reset-After": f"{seconds + 0.0005:.3f}",
    }
