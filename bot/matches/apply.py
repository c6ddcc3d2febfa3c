"""Changing one match within a transaction: the single path that every action takes."""

from typing import Self

from bot.matches import time_control
from bot.matches.finish import finish
from bot.matches.transaction import Transaction
from bot.model import (
    AT_ONCE,
    DIRECT,
    Event,
    LiveMatch,
    MatchUpdate,
    Moderation,
    Outbox,
    Repost,
)
from bot.rules import Dice, Seat, Win, legal_plays
from bot.rules.actions import Abort, Accept, Action, Forfeit, Move, Offer, Opening, Refuse, Roll
from bot.store import match_rows, outbox_rows, seat_rows
from bot.store.match_rows import LogLine


class MatchChange:
    def __init__(self, tx: Transaction, live: LiveMatch, outbox: Outbox | None = None) -> None:
        self.tx, self.live = tx, live
        self.outbox = outbox or outbox_rows.load(tx.db, live.id)
        self._events: list[Event] = []

    @classmethod
    def of(cls, tx: Transaction, match_id: int) -> Self | None:
        """None if the match has been erased."""
        live = match_rows.by_id(tx.db, match_id)
        return cls(tx, live) if live else None

    def apply(self, action: Action, moderation: Moderation | None = None) -> None:
        """Apply an action, then all that follows from it with nobody having to decide."""
        live = self.live
        self._record(action, automatic=False, moderation=moderation)
        while following := self._automatic():
            self._record(following, automatic=True)
        if live.match.over:
            finish(self.tx, live)
            if live.venue.guild_id == DIRECT and live.computer is None:
                live.tally.wins_between = seat_rows.wins_between(self.tx.db, *live.players)

    def roll(self, seat: Seat) -> Roll:
        return Roll(seat, self._throw())

    def opening(self) -> Opening:
        throws = [self._throw()]
        while throws[-1][0] == throws[-1][1]:
            throws.append(self._throw())
        return Opening(tuple(throws))

    def repost(self, reason: Repost) -> None:
        self.outbox.repost, self.outbox.post_at = reason, AT_ONCE

    def save(self, *, caller_shows: bool = False) -> MatchUpdate:
        """Unless the `caller_shows` what is owed, a job posts it."""
        tx, live, outbox = self.tx, self.live, self.outbox
        if not outbox.owed:
            outbox.post_at = None
        log = [LogLine(event.step, event.action, live.tally.seed) for event in self._events]
        match_rows.save(tx.db, live, time_control.next_due(live, tx.moment), log)
        outbox_rows.save(tx.db, outbox)
        update, self._events = MatchUpdate(live, outbox, self._events, caller_shows), []
        tx.announce(update)
        return update

    def _throw(self) -> Dice:
        tally = self.live.tally
        tally.throws += 1
        return self.tx.throw(self.live.secret, tally.throws, tally.seed)

    def _record(
        self, action: Action, automatic: bool, moderation: Moderation | None = None
    ) -> None:
        live, outbox, before = self.live, self.outbox, self.live.match
        after = before.after(action)
        if not isinstance(action, Roll | Offer | Refuse):  # those leave the turn's clock running
            time_control.new_turn(live, self.tx.moment)
        live.match, live.step = after, live.step + 1
        if after.result and after.result.win > Win.SINGLE and not isinstance(action, Forfeit):
            live.tally.gammons[after.result.winner] += 1

        ignored = None if isinstance(action, Accept | Refuse | Forfeit | Abort) else before.offer
        lapsed = ignored.seat if ignored else None
        event = Event(live.step, action, automatic, before.situation, after, lapsed, moderation)
        self._events.append(event)
        outbox.events.append(event)
        outbox.repost, outbox.post_at = None, AT_ONCE

    def _automatic(self) -> Action | None:
        match = self.live.match
        now = match.situation
        if match.between_games:
            return self.opening()
        if match.over or match.offer or now.doubled:
            return None
        wishes = self.live.players[now.turn].preferences
        if not now.dice:
            rolls = not now.rules.cube or (wishes.auto_roll and not now.may_double)
            return self.roll(now.turn) if rolls or self.live.keeps_rolling(now.turn) else None
        if not (plays := legal_plays(now.position, now.dice)):
            return Move(now.turn, ())
        return Move(now.turn, plays[0].steps) if len(plays) == 1 and wishes.auto_play else None
