"""The rule that keeps the engine's advice out of rated play."""

from functools import cached_property

from bot.coach.features import checkers_apart, side_apart
from bot.coach.refused import CoachRefusal
from bot.matches import RefusedError
from bot.model import LiveMatch
from bot.rules import Position, Situation, legal_plays
from bot.store import Db, match_rows

# Both are counted in checkers that stand elsewhere. docs/coach.md has the figures behind them.
NEAR = 4
OPENING = 6  # from the start, about two turns each: every match and every book has these
_MOST_A_PLAY_MOVES = 8  # four checkers, each of which can hit one


class Guard:
    """What one user may not be shown, given their open matches in every server."""

    def __init__(self, playing: list[LiveMatch]) -> None:
        self._rated = [_Board(live.match.situation) for live in playing if live.terms.rated]
        self._unrated = [live for live in playing if not live.terms.rated]

    def hides(self, position: Position) -> bool:
        return any(board.is_near(position) for board in self._rated)

    def check(self, position: Position) -> None:
        if self.hides(position):
            raise RefusedError(CoachRefusal.NEAR_OWN_RATED_MATCH)

    def helped_by(self, position: Position) -> list[LiveMatch]:
        """The user's unrated matches in which advice on this position would be help."""
        boards = ((live, _Board(live.match.situation)) for live in self._unrated)
        return [live for live, board in boards if board.is_near(position) or board.has(position)]


class _Board:
    """A position in play, and each that its roll leads to: valuing those would rank the plays."""

    def __init__(self, now: Situation) -> None:
        self._now = now

    def has(self, position: Position) -> bool:
        return self._within(0, position)

    def is_near(self, position: Position) -> bool:
        # Only the board in play decides this, since the one asked about can be shaped to suit.
        past_opening = checkers_apart(self._now.position, self._now.rules.start) > OPENING
        return past_opening and (self._within(NEAR, position) or self._shares_a_side(position))

    def _shares_a_side(self, position: Position) -> bool:
        """Many of the other side's checkers can move to no effect, and in a race all can."""
        start, slack = self._now.rules.start.mine, 0 if self._now.position.has_contact else 1
        in_play = {side for each in self._in_question for side in (each.mine, each.theirs)}
        return any(
            side_apart(side, known) <= slack
            for side in (position.mine, position.theirs)
            if side_apart(side, start) > NEAR
            for known in in_play
        )

    def _within(self, checkers: int, position: Position) -> bool:
        return any(
            checkers_apart(seen, in_question) <= checkers
            for seen in (position, position.flipped())
            if checkers_apart(seen, self._now.position) <= checkers + _MOST_A_PLAY_MOVES
            for in_question in self._in_question
        )

    @cached_property
    def _in_question(self) -> list[Position]:
        now = self._now
        plays = legal_plays(now.position, now.dice) if now.dice else []
        return [now.position, *(play.result for play in plays)]


def guard_for(db: Db, user_id: int) -> Guard:
    return Guard(match_rows.open_for(db, user_id))
