"""A transaction: its database, its time, its dice, and what it announces once it is committed."""

from collections.abc import Callable

from msgspec import Struct

from bot.model import Moment
from bot.rules import Dice
from bot.store import Db

Throw = Callable[[str, int, int], Dice]  # given a secret, the throw's number and a seed


class Transaction(Struct):
    db: Db
    moment: Moment
    throw: Throw
    announcements: list[object] = []

    def announce(self, news: object) -> None:
        """Have `news` passed to those who listen for its type, if this transaction commits."""
        self.announcements.append(news)
