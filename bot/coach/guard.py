"""The rule that keeps the engine's advice out of rated play."""

from functools import cached_property

from bot.coach.features import checkers_apart, side_apart
from bot.coach.refused import CoachRefusal
from bot.matches import RefusedError
from bot.model import LiveMatch
from bot.rules import Position, Situation, legal_plays
from bot.store import Db, match_rows

# Both are distances between boards, in checkers that stand on different points. docs/coach.md has
# the figures behind them.
NEAR = 4
OPENING = 6  # a board this near the start is in every opening book, so it is not hidden
_MOST_A_PLAY_MOVES = 8  # four checkers, each of which can hit one


class Guard:
    """Decides which positions a user may have advice on, from their matches in every server."""

    def __init__(self, playing: list[LiveMatch]) -> None:
        self._rated = [_Board(live.match.situation) for live in playing if live.terms.rated]
        self._unrated = [live for live in playing if not live.terms.rated]

    def hides(self, position: Position) -> bool:
        """Whether advice on this position could help in one of the user's rated matches."""
        return any(board.is_near(position) for board in self._rated)

    def check(self, position: Position) -> None:
        """Raise RefusedError if the position is hidden."""
        if self.hides(position):
            raise RefusedError(CoachRefusal.NEAR_OWN_RATED_MATCH)

    def helped_by(self, position: Position) -> list[LiveMatch]:
        """List the user's unrated matches in which advice on this position would help."""
        boards = ((live, _Board(live.match.situation)) for live in self._unrated)
        return [live for live, board in boards if board.is_near(position) or board.has(position)]


class _Board:
    """The board of an open match, with every position that its roll can lead to.

    Those count too, since advice on each of them would rank the plays.
    """

    def __init__(self, now: Situation) -> None:
        self._now = now

    def has(self, position: Position) -> bool:
        return self._within(0, position)

    def is_near(self, position: Position) -> bool:
        # Only the match's board is tested for this, since a user could disguise the other one.
        if is_exempt(self._now):
            return False
        return self._within(NEAR, position) or self._shares_a_side(position)

    def _shares_a_side(self, position: Position) -> bool:
        """Whether one side's checkers stand as a side's do in the match, wherever the others are.

        Moving the other side's checkers often leaves the best play the same, as in any race.
        """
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


def is_exempt(now: Situation) -> bool:
    """Whether a rated match is so near the start that its players may have advice on anything."""
    return checkers_apart(now.position, now.rules.start) <= OPENING


def guard_for(db: Db, user_id: int) -> Guard:
    """Make a user's guard from their open matches as they stand now."""
    return Guard(match_rows.open_for(db, user_id))
