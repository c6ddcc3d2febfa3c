"""A match written down: what match files, replays and analysis all work from."""

from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import Literal

from msgspec import Struct

from bot.rules import STANDARD, Ending, Match, Ruleset, Seat, Situation
from bot.rules.actions import Action, Decision, Opening

# What a reader should be told of how a file was understood.
Remark = Literal["galaxy_money", "cut_short"]

# Why an entry of a file cannot be judged: it broke the rules but stood, or nobody wrote down the
# play or the board that it was made on. A match played here has no flaws.
Flaw = Literal["illegal", "unrecorded"]


class Entry(Struct, frozen=True):
    """A play or a cube action, with the situation that it was made in."""

    situation: Situation
    action: Decision
    flaw: Flaw | None = None


class GameRecord(Struct):
    """One game: its plays and cube actions, and its result."""

    number: int
    score: tuple[int, int]  # at its start
    entries: list[Entry]
    winner: Seat | None = None  # None if it was not finished
    points: int = 0
    opening: Situation = Situation()  # its first moment: board, length, rules and opening roll
    ending: Ending | None = None  # None if it is unfinished, or its file does not say

    @property
    def unplayed_opening(self) -> Situation | None:
        """The opening roll, if the game got no further."""
        return self.opening if self.opening.dice and not self.entries else None

    def move_numbers(self) -> list[int]:
        """The number of each entry's move: its row on a score sheet, with seat 0 on the left."""
        seats = [1, *(entry.action.seat for entry in self.entries)]
        return list(accumulate(int(seat <= last) for last, seat in pairwise(seats)))


class MatchRecord(Struct):
    """A match's players, terms and games. A name is empty if the file gives none."""

    names: tuple[str, str]
    length: int
    games: list[GameRecord]
    rules: Ruleset = STANDARD
    remarks: tuple[Remark, ...] = ()

    @property
    def jacoby(self) -> bool:
        return self.rules.jacoby


def record_log(
    names: tuple[str, str], length: int, log: Iterable[Action], rules: Ruleset = STANDARD
) -> MatchRecord:
    """Replay a match's log, whole or so far, through the rules."""
    games: list[GameRecord] = []
    match = Match.to(length, rules)
    for action in log:
        before, match = match.situation, match.after(action)
        if isinstance(action, Opening):
            games.append(GameRecord(match.game, before.score, [], opening=match.situation))
        elif isinstance(action, Decision):
            games[-1].entries.append(Entry(before, action))
        if games:
            games[-1].ending = match.ending
        if result := match.result:
            games[-1].winner = result.winner
            games[-1].points = match.situation.score[result.winner] - before.score[result.winner]
    return MatchRecord(names, length, games, rules, remark_if_cut_short(games, length))


def remark_if_cut_short(games: list[GameRecord], length: int) -> tuple[Remark, ...]:
    """Return the remark "cut_short" if the games stop before the match does.

    A match ends when it is won or cancelled. A money session may end after any finished game.
    """
    if not games or (last := games[-1]).ending is Ending.CANCELLED:
        return ()
    ended = last.winner is not None and last.score[last.winner] + last.points >= length
    return () if ended else ("cut_short",)
