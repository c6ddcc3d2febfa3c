"""Seeded players who know nothing but what the channel's messages offer."""

import asyncio
import re
from contextlib import suppress
from itertools import islice
from random import Random

_ONWARD = ["Accept", "Start", "Roll", "Take", "Confirm", "Yes", "Rematch", "Ready"]


class Players:
    """The people at one channel's match: two, or one who plays the computer.

    `taps` and `doubles` weigh a checker's button and Double against the menu of plays and Roll.
    """

    def __init__(self, discord, channel, users, seed, *, taps=0.02, doubles=0.1, rematch=False):
        self.discord, self.channel, self.users, self.rng = discord, channel, users, Random(seed)
        self.rematch = rematch
        self._taps = taps
        self._weights = dict.fromkeys(_ONWARD, 1) | {"Drop": 0.5, "Double": doubles}

    @property
    def finished(self):
        """Whether the newest message ends a match."""
        newest = self.channel.messages[-1].controls if self.channel.messages else []
        return any(control.get("label") == "Rematch" for control in newest)

    def act(self, message=None):
        """Use one of a message's controls, by default the newest's. None if it offers nothing."""
        message = message or next(reversed(self.channel.messages), None)
        weights = [self._weigh(control) for control in message.controls] if message else []
        if not any(weights):
            return None
        (control,) = self.rng.choices(message.controls, weights)
        values = [self.rng.choice(control["options"])["value"]] if "options" in control else []
        called = re.findall(r"<@(\d+)>", message.content)[:1]
        user = next((user for user in self.users if [str(user.id)] == called), self.users[0])
        return self.discord.click(user, message, control, *values)

    async def play(self, pause=0.0):
        """Play to the match's end, or with `rematch` for ever, thinking for up to `pause`."""
        message = None
        while self.rematch or not self.finished:
            self.channel.changed.clear()
            interaction, message = self.act(message), None
            if interaction and (await interaction).public:
                await asyncio.sleep(self.rng.uniform(0, pause))
            elif not await self._news():
                # The newest message may be a repeat that came late, so try a recent one.
                message = self.rng.choice([None, *islice(reversed(self.channel.messages), 3)])

    async def _news(self):
        with suppress(TimeoutError):
            async with asyncio.timeout(0.5):
                return await self.channel.changed.wait()
        return False

    def _weigh(self, control):
        if "options" in control:
            return 1
        label = control.get("label", "")
        return self._taps if "→" in label else self._weights.get(label.partition(",")[0], 0)
