"""Discord's rate limits on the requests that a bot makes unasked."""

from collections import deque
from time import monotonic

from tests.loopback.faults import respond

A_SECOND = 50  # for the whole bot, as documented
IN_A_CHANNEL, WINDOW = 5, 5.0  # for each route: the figure usually quoted, which is not documented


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
        response.headers.update(
            {
                "X-RateLimit-Bucket": route,
                "X-RateLimit-Limit": str(IN_A_CHANNEL),
                "X-RateLimit-Remaining": str(max(IN_A_CHANNEL - used, 0)),
                "X-RateLimit-Reset-After": f"{ends - now + 0.0005:.3f}",
            }
        )
        return response
