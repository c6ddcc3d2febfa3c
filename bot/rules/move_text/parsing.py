"""Matching what a player typed against the legal plays."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from bot.rules.causes import PlayCause
from bot.rules.errors import PlayError
from bot.rules.move_text.errors import (
    AmbiguousPlayError,
    IllegalPlayError,
    MistypedPlayError,
    UnreadablePlayError,
)
from bot.rules.move_text.spelling import MOST_MOVES, Path, join_last_point, read_paths, readings
from bot.rules.move_text.why_illegal import Attempt, why_illegal
from bot.rules.notation import journeys
from bot.rules.plays import Play, dice_to_play, find_play, legal_plays, legal_steps
from bot.rules.position import BAR, OFF, Dice, Leg, Position

MAX_TYPED = 100


def parse_play(text: str, position: Position, dice: Dice) -> Play:
    """The legal play that `text` means.

    Raises UnreadablePlayError or IllegalPlayError, with the cause and a legal example, or
    AmbiguousPlayError, with the plays to choose among. All three are PlayErrors.

    A hit needs no `*`. Given a choice of routes, a checker takes the one that hits nothing
    on the way. A play's own notation always parses back to it.
    """
    try:
        return _understand(text, position, dice)
    except MistypedPlayError as error:
        error.dice = dice
        error.example = min(legal_plays(position, dice), key=_board_order, default=None)
        raise


def in_board_order(plays: list[Play]) -> list[Play]:
    """Sort plays with the back checkers' first, which gives away nothing about which is good."""
    return sorted(plays, key=_board_order)


def _board_order(play: Play) -> list[tuple[int, int]]:
    return [(-run[0].start, -run[-1].end) for run in journeys(play.steps)]


def complete_play(text: str, position: Position, dice: Dice) -> list[Play]:
    """List the legal plays that half-typed `text` could grow into.

    If the text already means a play, that one comes first.
    """
    typed = read_paths(text) if len(text) <= MAX_TYPED else None
    if typed is None:  # the last word may be on its way to "bar" or "off"
        typed = read_paths(text[:MAX_TYPED].rstrip("aAbB")) or []
    wanted = [f"{path}/" for path in typed for _ in range(min(path.times, MOST_MOVES + 1))]
    if wanted and text[-1].isdigit():  # a 1 may be on its way to 13
        wanted[-1] = wanted[-1].rstrip("/")
    plays = in_board_order([play for play in legal_plays(position, dice) if _has(play, wanted)])
    with suppress(PlayError):
        meant = _understand(text, position, dice)
        return [meant, *(play for play in plays if play != meant)]
    return plays


def _has(play: Play, wanted: list[str]) -> bool:
    """Whether each wanted prefix starts a different step of the play, or a different journey."""
    if _each_starts_one(wanted, [step[:2] for step in play.steps]):
        return True
    routes = [(run[0].start, *(step.end for step in run)) for run in journeys(play.steps)]
    ends = [(route[0], route[-1]) for route in routes]
    return _each_starts_one(wanted, ends) or _each_starts_one(wanted, routes)


def _each_starts_one(prefixes: list[str], paths: Sequence[tuple[int, ...]]) -> bool:
    left = list(map(_spell, paths))
    for prefix in prefixes:
        for path in left:
            if path.startswith(prefix):
                left.remove(path)
                break
        else:
            return False
    return True


@cache  # there are only so many routes
def _spell(points: tuple[int, ...]) -> str:
    return f"{Path(list(points))}/"


def _understand(text: str, position: Position, dice: Dice) -> Play:
    """Return the one legal play that some reading of `text` gives.

    If no reading gives one, raise the error of the plainest reading.
    """
    if len(text) > MAX_TYPED:
        raise UnreadablePlayError(PlayCause.TOO_LONG, limit=MAX_TYPED)
    tried, plays, errors = [], set(), []
    for paths in readings(text, dice):
        if paths not in tried:
            tried.append(paths)
            try:
                plays.add(_match(_checked(paths or []), position, dice))
            except AmbiguousPlayError as error:
                plays.update(error.plays)
            except PlayError as error:
                errors.append(error)
    if len(plays) > 1:
        raise AmbiguousPlayError(sorted(plays, key=str))
    if not plays:
        raise errors[0]
    return plays.pop()


def _checked(paths: list[Path]) -> list[Path]:
    """Return the paths, tidied, or raise if they could not be a play on any board."""
    paths = join_last_point(paths)
    if not paths or not all(path.legs and path.times for path in paths):
        raise UnreadablePlayError(PlayCause.NOT_A_MOVE)
    if (highest := max(max(path.points) for path in paths)) > BAR:
        raise UnreadablePlayError(PlayCause.NO_SUCH_POINT, point=highest)
    if sum(len(path.legs) * path.times for path in paths) > MOST_MOVES:
        raise IllegalPlayError(PlayCause.TOO_MANY_MOVES)
    return paths


def _match(paths: list[Path], position: Position, dice: Dice) -> Play:
    """Return the legal play that these paths describe, or raise the reason why there is not one."""
    legs = tuple(leg for path in paths for leg in path.legs * path.times)
    if any(start <= end for start, end in legs):
        backwards = IllegalPlayError(PlayCause.BACKWARDS)
        backwards.likely = _reversed(legs, position, dice)
        raise backwards
    attempts = list(_attempts(Attempt(position, (), dice_to_play(dice), legs)))
    finished = {tuple(sorted(attempt.steps)) for attempt in attempts if not attempt.legs}
    found = (find_play(position, dice, steps) for steps in finished)
    hits = {play: {step.end for step in play.steps if step.hit} for play in found if play}
    if not hits:
        raise why_illegal(attempts, legs, position, dice)
    stars = sum(path.starred for path in paths)
    hits = {play: hit for play, hit in hits.items() if len(hit) >= stars} or hits
    fewest_hits = [play for play in hits if not any(other < hits[play] for other in hits.values())]
    if len(fewest_hits) > 1:
        raise AmbiguousPlayError(sorted(fewest_hits, key=str))
    return fewest_hits[0]


def _attempts(attempt: Attempt) -> Iterator[Attempt]:
    """Yield every attempt at the legs, a die at a time in any order, whether or not it finishes."""
    yield attempt
    for die in set(attempt.dice):
        for step in legal_steps(attempt.position, die):
            for leg in set(attempt.legs):
                if step.start == leg[0] and step.end >= leg[1]:
                    yield from _attempts(attempt.after(step, die, leg))


def _reversed(legs: tuple[Leg, ...], position: Position, dice: Dice) -> Play | None:
    """Guess the play meant by a move typed in the opponent's numbers, or landing point first."""
    if all(start < end for start, end in legs):
        mirrored = [Path([BAR - start, max(BAR - end, OFF)]) for start, end in legs]
        for paths in (mirrored, [Path([end, start]) for start, end in legs]):
            with suppress(PlayError):
                return _match(paths, position, dice)
    return None
