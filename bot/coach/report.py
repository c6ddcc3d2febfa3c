"""A match's report, put together from its verdicts with no work for the engine."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import BLUNDER, ERROR, Chances, CubeAdvice, Verdict
from bot.formats import Entry, GameRecord, MatchRecord, Remark
from bot.model.performance import Losses, Performance
from bot.rules import Ending, Seat, Situation
from bot.rules.actions import Decision, Double, Drop, Move, Take

Choice = Decision | None  # None is to roll without doubling


class Mistake(Struct, frozen=True, omit_defaults=True):
    """A choice that lost equity: a play if the situation has dice, or else a cube action."""

    game: int
    move: int  # its row on the game's score sheet
    situation: Situation
    loss: float
    made: Choice
    best: Choice
    # The engine's figures, where they are known: the first two for a play, the last for the cube.
    made_chances: Chances | None = None
    best_chances: Chances | None = None
    cube: CubeAdvice | None = None

    @property
    def seat(self) -> Seat:
        return self.situation.to_act


class PlayerReport(Struct, frozen=True):
    """One player's figures in a report."""

    overall: Losses
    luck: float  # the equity that the dice gave, summed over all rolls
    errors: int  # not counting blunders
    blunders: int
    performance: Performance  # what the match adds to the player's progress
    helped: int = 0  # decisions made with help, which `overall` leaves out


class Outcome(Struct, frozen=True):
    """How a match stood at the end of its record."""

    length: int
    games: int  # with none on record, the other fields say nothing
    score: tuple[int, int]
    winner: Seat | None  # None if the match was not finished, or was a session of single games
    ending: Ending | None  # of the last game, where that is known


class Report(Struct, frozen=True):
    """What the engine found in one match. It names seats, and no players."""

    players: tuple[PlayerReport, PlayerReport]
    chances: list[float]  # seat 0's chance of winning, through the match
    game_starts: list[int]  # indices in `chances`
    illegal: list[tuple[int, int]]  # the game and move of each illegal play that stood
    outcome: Outcome
    mistakes: list[Mistake] = []  # worst first
    unrecorded: int = 0  # entries of a file that could not be judged
    withheld: int = 0  # entries that the guard kept from the engine
    remarks: tuple[Remark, ...] = ()

    @property
    def lists_every_mistake(self) -> bool:
        return len(self.mistakes) >= sum(each.errors + each.blunders for each in self.players)


class Help(NamedTuple):
    """One decision made with help: the play of an entry, or its cube action."""

    entry: int  # its index among the match's entries
    cube: bool


class _Judged(NamedTuple):
    index_in_match: int
    game: int
    move: int
    entry: Entry
    verdict: Verdict


def entries_of(record: MatchRecord) -> list[Entry]:
    """List the entries of all a match's games, in order."""
    return [entry for game in record.games for entry in game.entries]


def build_report(
    record: MatchRecord, verdicts: Sequence[Verdict | None], helped: Collection[Help] = ()
) -> Report:
    """Build a match's report from a verdict for each entry, or None where it was not judged."""
    numbered = [
        (game.number, move, entry)
        for game in record.games
        for move, entry in zip(game.move_numbers(), game.entries, strict=True)
    ]
    judged = [
        _Judged(index, game, move, entry, verdict)
        for index, ((game, move, entry), verdict) in enumerate(zip(numbered, verdicts, strict=True))
        if verdict and entry.flaw != "unrecorded"
    ]
    mistakes = [
        m for one in judged for m in mistakes_in(one.entry, one.verdict, one.game, one.move)
    ]
    unrecorded = sum(entry.flaw == "unrecorded" for _, _, entry in numbered)
    return Report(
        (_player(0, judged, mistakes, helped), _player(1, judged, mistakes, helped)),
        *_chart(record, judged),
        illegal=[(game, move) for game, move, entry in numbered if entry.flaw == "illegal"],
        mistakes=sorted(mistakes, key=lambda mistake: -mistake.loss),
        outcome=_outcome(record),
        unrecorded=unrecorded,
        withheld=len(numbered) - len(judged) - unrecorded,
        remarks=record.remarks,
    )


def mistakes_in(entry: Entry, verdict: Verdict, game: int = 0, move: int = 0) -> list[Mistake]:
    """List an entry's mistakes. A play can hold two: not doubling first, and the play itself."""
    now, action, seat = entry.situation, entry.action, entry.action.seat
    found = []
    if (loss := verdict.cube_loss or 0) >= ERROR:
        made = None if isinstance(action, Move) else action
        best = {Move: Double(seat), Double: None, Take: Drop(seat), Drop: Take(seat)}[type(action)]
        before_roll = replace(now, dice=None)
        found.append(Mistake(game, move, before_roll, loss, made, best, cube=verdict.cube))
    if (loss := verdict.play_loss or 0) >= ERROR:
        chances = verdict.made_chances, verdict.best_chances
        found.append(Mistake(game, move, now, loss, action, Move(seat, verdict.best), *chances))
    return found


def _player(
    seat: Seat, judged: list[_Judged], mistakes: list[Mistake], helped: Collection[Help]
) -> PlayerReport:
    own = [one for one in judged if one.entry.action.seat == seat]
    decisions = [
        (one, cube, loss)
        for one in own
        for cube, loss in ((False, one.verdict.play_loss), (True, one.verdict.cube_loss))
        if loss is not None
    ]
    plays: list[float] = []
    cubes: list[float] = []
    for one, cube, loss in decisions:
        if Help(one.index_in_match, cube) not in helped:
            (cubes if cube else plays).append(loss)
    losses = [mistake.loss for mistake in mistakes if mistake.seat == seat]
    return PlayerReport(
        _summed(plays + cubes),
        luck=round(sum((one.verdict.luck for one in own), 0.0), 3),
        errors=sum(loss < BLUNDER for loss in losses),
        blunders=sum(loss >= BLUNDER for loss in losses),
        helped=len(decisions) - len(plays) - len(cubes),
        performance=Performance(_summed(plays), _summed(cubes)),
    )


def _summed(losses: Iterable[float]) -> Losses:
    each = list(losses)
    return Losses(len(each), round(sum(each, 0.0), 4))


def _chart(record: MatchRecord, judged: list[_Judged]) -> tuple[list[float], list[int]]:
    """Work out seat 0's chance after each entry, and the index at which each game starts."""
    by_game = defaultdict(list)
    for one in judged:
        if not one.entry.flaw:  # the engine values an illegal play as if the best had been made
            by_game[one.game].append(one.verdict.chance)
    chances: list[float] = []
    starts = []
    for game in record.games:
        if not record.length or (not chances and game.score[0] == game.score[1]):
            chances.append(0.5)
        starts.append(max(len(chances) - 1, 0))
        chances += by_game.pop(game.number, [])
        if game.winner is not None and max(_score_after(game)) >= record.length:
            chances.append(1.0 - game.winner)
        elif game is record.games[-1] and game.points and len(set(_score_after(game))) == 1:
            chances.append(0.5)  # the file stops at a level score, so the chances are even
    return chances, starts if chances else []


def _outcome(record: MatchRecord) -> Outcome:
    if not record.games:
        return Outcome(record.length, 0, (0, 0), None, None)
    last = record.games[-1]
    score = _score_after(last)
    decided = max(score) >= record.length if record.length else len(record.games) == 1
    winner = last.winner if decided else None
    return Outcome(record.length, len(record.games), score, winner, last.ending)


def _score_after(game: GameRecord) -> tuple[int, int]:
    first, second = game.score
    return (first + game.points, second) if game.winner == 0 else (first, second + game.points)
