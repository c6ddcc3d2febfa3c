"""Changing one match within a transaction: the single path that every action takes."""

from typing import Self

from bot.matches import clock, posts
from bot.matches.finish import finish, short_wins
from bot.matches.transaction import Transaction
from bot.model import (
    DIRECT,
    Event,
    LiveMatch,
    MatchUpdate,
    Moderation,
    Outbox,
    Repost,
    Stage,
)
from bot.model.post import NewTurn, Post
from bot.rules import Dice, Seat, Win, legal_plays
from bot.rules.actions import Abort, Accept, Action, Forfeit, Move, Offer, Opening, Refuse, Roll
from bot.store import match_rows, outbox_rows, post_rows, seat_rows
from bot.store.match_rows import LogLine


class MatchChange:
    """A match and its outbox, loaded to be changed and then saved."""

    def __init__(self, tx: Transaction, live: LiveMatch, outbox: Outbox | None = None) -> None:
        self.tx, self.live = tx, live
        self.outbox = outbox or outbox_rows.load(tx.db, live.id)
        self._events: list[Event] = []
        self._must_post = False

    @classmethod
    def of(cls, tx: Transaction, match_id: int) -> Self | None:
        """Load a match by its ID, unless it has been erased."""
        live = match_rows.by_id(tx.db, match_id)
        return cls(tx, live) if live else None

    def apply(
        self, action: Action, moderation: Moderation | None = None, *, automatic: bool = False
    ) -> None:
        """Apply an action, then all that follows from it with nobody having to decide."""
        live = self.live
        self._record(action, automatic, moderation)
        while following := self._automatic():
            self._record(following, automatic=True)
        if live.match.over:
            self._finish()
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
        """Have the board posted again, though nothing has been played."""
        self.outbox.repost, self._must_post = reason, True

    def post_again(self) -> None:
        """Have whatever the outbox still owes posted, now that one of its messages has arrived."""
        self._must_post = True

    def save(self, *, caller_shows: bool = False) -> MatchUpdate:
        """Write the match, and ask for its post. If the `caller_shows` it, that post stands by."""
        tx, live, outbox = self.tx, self.live, self.outbox
        log = [LogLine(event.step, event.action, live.seed) for event in self._events]
        match_rows.save(tx.db, live, clock.next_due(live, tx.moment), log)
        outbox_rows.save(tx.db, outbox)
        if self._must_post:
            post_rows.remove_all(tx.db, NewTurn, live.id)
            if outbox.owed:
                add = posts.add_answer if caller_shows else posts.add
                add(tx, Post(NewTurn(), live.id, live.venue))
        update = MatchUpdate(live, outbox, self._events, short_wins(tx.db, live))
        self._events, self._must_post = [], False
        tx.announce(update)
        return update

    def _finish(self) -> None:
        """Record the result, and repost any board on which a win now counts for more or less."""
        tx, live, winner = self.tx, self.live, self.live.match.winner
        user_id = live.players[winner].user_id if live.terms.rated and winner is not None else None
        playing = match_rows.open_for(tx.db, user_id, live.venue.guild_id) if user_id else []
        told = [(other, short_wins(tx.db, other)) for other in playing if other.id != live.id]
        finish(tx, live)
        for other, before in told:
            if short_wins(tx.db, other) != before:
                change = MatchChange(tx, other)
                again: Repost = "late" if other.clock.stage is Stage.LATE else "resumed"
                change.repost(change.outbox.repost or again)
                change.save()

    def _throw(self) -> Dice:
        live = self.live
        live.throws += 1
        return self.tx.throw(live.secret, live.throws, live.seed)

    def _record(
        self, action: Action, automatic: bool, moderation: Moderation | None = None
    ) -> None:
        live, outbox, before = self.live, self.outbox, self.live.match
        after, reserves = before.after(action), clock.reserves(live, self.tx.moment)
        live.match, live.step = after, live.step + 1
        if not isinstance(action, Roll | Offer | Refuse):  # those leave the turn's clock running
            clock.new_turn(live, reserves, self.tx.moment)
        if after.result and after.result.win > Win.SINGLE and not isinstance(action, Forfeit):
            live.tally.gammons[after.result.winner] += 1

        ignored = None if isinstance(action, Accept | Refuse | Forfeit | Abort) else before.offer
        lapsed = ignored.seat if ignored else None
        event = Event(live.step, action, automatic, before.situation, after, lapsed, moderation)
        self._events.append(event)
        outbox.events.append(event)
        outbox.repost, self._must_post = None, True

    def _automatic(self) -> Action | None:
        """The next action if it needs no decision: an opening, a roll, a pass or a forced play."""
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
