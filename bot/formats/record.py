"""A match written down: what match files, replays and analysis all work from."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from bot.rules import Match, Seat, Situation
from bot.rules.actions import Action, Double, Drop, Move, Opening, Take


class Entry(Struct, frozen=True):
    """A play or a cube action, with the situation that it was made in."""

    situation: Situation
    action: Move | Double | Take | Drop
    # Only in files: a play that broke the rules but stood, or one that nobody wrote down.
    flaw: Literal["illegal", "unrecorded"] | None = None


class GameRecord(Struct):
    number: int
    score: tuple[int, int]  # at its start
    entries: list[Entry]
    winner: Seat | None = None  # None if it was not finished
    points: int = 0


class MatchRecord(Struct):
    names: tuple[str, str]
    length: int
    games: list[GameRecord]


def record_log(names: tuple[str, str], length: int, log: Iterable[Action]) -> MatchRecord:
    """Replay a match's log, whole or so far, through the rules."""
    games: list[GameRecord] = []
    match = Match.to(length)
    for action in log:
        before, match = match.situation, match.after(action)
        if isinstance(action, Opening):
            games.append(GameRecord(match.game, before.score, []))
        elif isinstance(action, Move | Double | Take | Drop):
            games[-1].entries.append(Entry(before, action))
        if result := match.result:
            games[-1].winner = result.winner
            games[-1].points = match.situation.score[result.winner] - before.score[result.winner]
    return MatchRecord(names, length, games)
