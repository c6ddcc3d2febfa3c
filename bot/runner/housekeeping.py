"""Expiring challenges, and erasing what has been kept long enough."""

from bot.runner.alarm import Alarm
from bot.store import challenges, erasure
from bot.store.records import HOUR
from bot.tables import Room, challenging
from bot.ui.courier import Courier


class Housekeeping:
    def __init__(self, room: Room, courier: Courier) -> None:
        self._room, self._courier = room, courier
        self.alarm = Alarm(room.clock, self._clear_up, "Clearing up")

    async def _clear_up(self) -> None:
        room = self._room
        for challenge in await room.do(challenging.expire):
            self._courier.close_challenge(challenge)
        while await room.database.write(erasure.erase_expired, room.moment().unix_time):
            pass
        self.alarm.at(room.clock.now() + HOUR)
        if (oldest := await room.database.read(challenges.oldest)) is not None:
            self.alarm.at(oldest + challenging.LIFETIME)
