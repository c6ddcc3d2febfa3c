"""The rule that keeps the engine's advice out of rated play, and off today's puzzle."""

from collections.abc import Iterable
from functools import cached_property

from msgspec import json

from bot.coach.features import checkers_apart, side_apart
from bot.coach.refused import CoachRefusal
from bot.matches import RefusedError, Request
from bot.model import LiveMatch
from bot.rules import Position, Situation, legal_plays
from bot.store import Db, match_rows, puzzle_rows

# Both are distances between boards, in checkers that stand on different points. docs/coach.md has
# the figures behind them.
NEAR = 4
OPENING = 6  # a board this near the start is in every opening book, so it is not hidden
_MOST_A_PLAY_MOVES = 8  # four checkers, each of which can hit one


class Guard:
    """Decides whether a user may see advice on a position. All advice passes through one.

    It is given their open matches, and the puzzles of the day that they have yet to try.
    """

    def __init__(
        self,
        playing: list[LiveMatch],
        puzzles_here: Iterable[Situation] = (),
        puzzles_elsewhere: Iterable[Situation] = (),
    ) -> None:
        rated = [live.match.situation for live in playing if live.terms.rated]
        self._guarded = [
            (_Board(now), cause)
            for situations, cause in (
                (rated, CoachRefusal.NEAR_OWN_RATED_MATCH),
                (puzzles_here, CoachRefusal.UNTRIED_PUZZLE),
                (puzzles_elsewhere, CoachRefusal.UNTRIED_PUZZLE_ELSEWHERE),
            )
            for now in situations
        ]
        self._unrated = [live for live in playing if not live.terms.rated]

    def why_hidden(self, position: Position) -> CoachRefusal | None:
        """Say why the user may not see advice on this position, or None if they may."""
        return next((cause for board, cause in self._guarded if board.is_near(position)), None)

    def check(self, position: Position) -> None:
        """Raise RefusedError if the position is hidden."""
        if cause := self.why_hidden(position):
            raise RefusedError(cause)

    def helped_by(self, position: Position) -> list[LiveMatch]:
        """List the user's unrated matches in which advice on this position would help."""
        boards = ((live, _Board(live.match.situation)) for live in self._unrated)
        return [live for live, board in boards if board.is_near(position) or board.has(position)]


class _Board:
    """The board of an open match or a puzzle, with every position that its roll can lead to.

    Those count too, since advice on each of them would rank the plays.
    """

    def __init__(self, now: Situation) -> None:
        self._now = now

    def has(self, position: Position) -> bool:
        return self._within(0, position)

    def is_near(self, position: Position) -> bool:
        # Only this board is tested for this, since a user could disguise the other one.
        if is_exempt(self._now):
            return False
        return self._within(NEAR, position) or self._shares_a_side(position)

    def _shares_a_side(self, position: Position) -> bool:
        """Whether one side's checkers stand as a side's do on this board, wherever the others are.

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


def guard_for(db: Db, request: Request, now: float) -> Guard:
    """Make the caller's guard, from their matches and puzzles as they stand at this Unix time."""
    user_id, guild_id = request.user_id, request.venue.guild_id
    here: list[Situation] = []
    elsewhere: list[Situation] = []
    for puzzle_guild_id, stored in puzzle_rows.untried(db, user_id, guild_id, now):
        situations = here if puzzle_guild_id == guild_id else elsewhere
        situations.append(json.decode(stored, type=Situation))
    return Guard(match_rows.open_for(db, user_id), here, elsewhere)
