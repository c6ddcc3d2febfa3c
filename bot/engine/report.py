"""A match's report, put together from its verdicts with no work for the engine."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.results import BLUNDER, ERROR, Verdict
from bot.formats import Entry, MatchRecord
from bot.rules import Seat, Situation, Steps, write_steps
from bot.rules.actions import Double, Drop, Move, Take

# The word for a PR below each bound.
_GRADES = {
    5.0: "World class",
    7.5: "Expert",
    12.5: "Advanced",
    17.5: "Intermediate",
    25.0: "Casual",
    float("inf"): "Beginner",
}
_MOST_PLAY_MISTAKES = 5  # for each player
_MOST_CUBE_MISTAKES = 3
_MADE_AND_BEST = {
    Move: ("No double", "Double"),
    Double: ("Double", "No double"),
    Take: ("Take", "Drop"),
    Drop: ("Drop", "Take"),
}


class PlayerReport(Struct, frozen=True):
    pr: float | None  # None with no decisions
    grade: str
    luck: float  # the equity that the dice gave, summed over all rolls
    decisions: int
    errors: int  # not counting blunders
    blunders: int


class Mistake(Struct, frozen=True):
    seat: Seat
    game: int
    move: int  # its row on the game's score sheet
    situation: Situation
    loss: float
    made: str
    best: str
    made_steps: Steps = ()  # both are empty for a cube error
    best_steps: Steps = ()


class Report(Struct, frozen=True):
    players: tuple[PlayerReport, PlayerReport]
    chances: list[float]  # seat 0's of winning, through the match
    game_starts: list[int]  # indices in `chances`
    mistakes: list[Mistake]  # each player's worst, worst first
    illegal: list[tuple[int, int]]  # the game and move of each illegal play that stood


class _Judged(NamedTuple):
    game: int
    move: int
    entry: Entry
    verdict: Verdict


def build_report(record: MatchRecord, verdicts: Sequence[Verdict]) -> Report:
    """The report, given a verdict for each entry of each game, in order."""
    numbered = [
        (game.number, move, entry)
        for game in record.games
        for move, entry in zip(game.move_numbers(), game.entries, strict=True)
    ]
    judged = [_Judged(*place, verdict) for place, verdict in zip(numbered, verdicts, strict=True)]
    return Report(
        (_player(judged, 0), _player(judged, 1)),
        *_chart(record, verdicts),
        _worst([mistake for one in judged for mistake in _mistakes(*one)]),
        [(game, move) for game, move, entry in numbered if entry.flaw == "illegal"],
    )


def performance_rating(losses: Sequence[float]) -> float:
    """The PR of these decisions: half their mean loss, in thousandths."""
    return 500 * sum(losses) / len(losses)


def _player(judged: list[_Judged], seat: Seat) -> PlayerReport:
    own = [one.verdict for one in judged if one.entry.action.seat == seat]
    losses = [loss for v in own for loss in (v.play_loss, v.cube_loss) if loss is not None]
    pr = round(performance_rating(losses), 1) if losses else None
    return PlayerReport(
        pr,
        "Ungraded" if pr is None else next(word for top, word in _GRADES.items() if pr < top),
        luck=round(sum((verdict.luck for verdict in own), 0.0), 3),
        decisions=len(losses),
        errors=sum(ERROR <= loss < BLUNDER for loss in losses),
        blunders=sum(loss >= BLUNDER for loss in losses),
    )


def _chart(record: MatchRecord, verdicts: Sequence[Verdict]) -> tuple[list[float], list[int]]:
    chances: list[float] = []
    starts = []
    remaining = iter(verdicts)
    for game in record.games:
        if not record.length or (not chances and game.score[0] == game.score[1]):
            chances.append(0.5)
        starts.append(max(len(chances) - 1, 0))
        chances += [next(remaining).chance for _ in game.entries]
        if game.winner is not None and game.score[game.winner] + game.points >= record.length:
            chances.append(1.0 - game.winner)
    return chances, starts if chances else []


def _mistakes(game: int, move: int, entry: Entry, verdict: Verdict) -> Iterator[Mistake]:
    now, action = entry.situation, entry.action
    if (loss := verdict.cube_loss or 0) >= ERROR:
        made, best = _MADE_AND_BEST[type(action)]
        yield Mistake(action.seat, game, move, replace(now, dice=None), loss, made, best)
    if isinstance(action, Move) and (loss := verdict.play_loss or 0) >= ERROR:
        made, best = write_steps(action.steps), write_steps(verdict.best)
        yield Mistake(action.seat, game, move, now, loss, made, best, action.steps, verdict.best)


def _worst(mistakes: list[Mistake]) -> list[Mistake]:
    kept = []
    seen: Counter[tuple[Seat, bool]] = Counter()
    for mistake in sorted(mistakes, key=lambda mistake: -mistake.loss):
        is_play = bool(mistake.made_steps)
        seen[mistake.seat, is_play] += 1
        if seen[mistake.seat, is_play] <= (_MOST_PLAY_MISTAKES if is_play else _MOST_CUBE_MISTAKES):
            kept.append(mistake)
    return kept
