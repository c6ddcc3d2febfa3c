"""One transaction at one table: the single path that every action takes."""

from collections.abc import Callable
from typing import NamedTuple

from bot.rules import Dice, Seat, Win, legal_plays
from bot.rules.actions import Action, Forfeit, Move, Offer, Opening, Refuse, Roll
from bot.store import Db, matches
from bot.store.matches import LogLine
from bot.store.records import Event, Table, Timer
from bot.tables import pace
from bot.tables.settling import settle

Throw = Callable[[str, int, int], Dice]


class Moment(NamedTuple):
    """What a transaction takes from outside the database."""

    now: float  # on the clock of time limits
    unix_time: float
    throw: Throw


class Sitting:
    def __init__(self, db: Db, table: Table, moment: Moment) -> None:
        self.db = db
        self.table = table
        self.moment = moment
        self._log: list[LogLine] = []

    def play(self, action: Action) -> None:
        """Apply an action, then all that follows from it with nobody having to decide."""
        self._apply(action, automatic=False)
        while following := self._automatic():
            self._apply(following, automatic=True)
        if self.table.match.over:
            settle(self.db, self.table, self.moment.unix_time)

    def roll(self, seat: Seat) -> Roll:
        return Roll(seat, self._throw())

    def opening(self) -> Opening:
        throws = [self._throw()]
        while throws[-1][0] == throws[-1][1]:
            throws.append(self._throw())
        return Opening(tuple(throws))

    def save(self) -> Table:
        self.table.due = pace.next_due(self.table, self.moment.now)
        matches.save(self.db, self.table, self._log)
        return self.table

    def _throw(self) -> Dice:
        tally = self.table.tally
        tally.throws += 1
        return self.moment.throw(self.table.secret, tally.throws, tally.seed)

    def _apply(self, action: Action, automatic: bool) -> None:
        table = self.table
        before, table.match = table.match.situation, table.match.after(action)
        table.step += 1
        table.story.append(Event(table.step, action, automatic, before, table.match))
        self._log.append(LogLine(table.step, action, table.tally.seed))
        if not isinstance(action, Roll | Offer | Refuse):  # those leave the turn's clock running
            table.timer = Timer()
        result = table.match.result
        if result and result.win > Win.SINGLE and not isinstance(action, Forfeit):
            table.tally.gammons[result.winner] += 1

    def _automatic(self) -> Action | None:
        match = self.table.match
        now = match.situation
        if match.between_games:
            return self.opening()
        if match.over or match.offer or now.doubled:
            return None
        wishes = self.table.players[now.turn].preferences
        if not now.dice:
            return self.roll(now.turn) if wishes.auto_roll and not now.may_double else None
        if not (plays := legal_plays(now.position, now.dice)):
            return Move(now.turn, ())
        return Move(now.turn, plays[0].steps) if len(plays) == 1 and wishes.auto_play else None
