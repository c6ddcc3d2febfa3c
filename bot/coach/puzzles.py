"""Puzzles: a server's one for each day, and those that players put to a channel."""

import secrets
from collections.abc import Collection
from importlib.resources import files
from typing import NamedTuple

from msgspec import json

from bot.coach.guard import Guard, guard_for
from bot.coach.marking import Option, Solution, has_choice
from bot.coach.refused import CoachRefusal
from bot.coach.report import Choice
from bot.engine import Hint
from bot.formats import read_position
from bot.matches import RefusedError, Request, Transaction, posts
from bot.matches.start import check_allowed
from bot.model import DAY, DIRECT, Venue
from bot.model.post import Post, PuzzlePost
from bot.rules import Situation
from bot.store import Db, match_rows, post_rows, puzzle_rows, solution_rows, to_json
from bot.store.puzzle_rows import AnswerRow, PuzzleRow

MOST_OPEN = 3  # that one player has put to a server's channels
_STREAKS_SHOWN = 5
_CHOICES: json.Decoder[Choice] = json.Decoder(Choice)
OWN_PLAY = (files("assets") / "puzzles.jsonl").read_bytes().splitlines()
_STRIDE = 97  # a prime: it visits every line, and parts the neighbours that came from one game


class Puzzle(NamedTuple):
    id: int
    guild_id: int
    solution: Solution
    closes_at: float
    from_match: bool
    put_by: str | None  # a player's name, empty once erased; None for a puzzle of the day

    @property
    def is_daily(self) -> bool:
        return self.put_by is None


class Share(NamedTuple):
    choice: Choice
    is_right: bool
    players: int


class Results(NamedTuple):
    puzzle: Puzzle
    split: list[Share]
    streaks: list[tuple[str, int]]

    @property
    def solved(self) -> int:
        return sum(share.players for share in self.split if share.is_right)


class Attempt(NamedTuple):
    """A puzzle as one player has it."""

    puzzle: Puzzle
    answer: Option | None = None
    streak: int = 0


class PuzzleWanted(NamedTuple):
    """Announced so that the engine looks among this server's blunders for its next puzzle."""

    guild_id: int


class DailyChannelChanged:
    """Announced when a manager has chosen where the daily puzzle is posted."""


def todays(db: Db, guild_id: int, now: float) -> Puzzle | None:
    row = puzzle_rows.last_daily(db, guild_id, now + DAY)
    return _decoded(row) if row and row.closes_at > now else None


def set_todays(tx: Transaction, guild_id: int, open_channels: Collection[int]) -> Puzzle:
    """Choose today's puzzle: a blunder from a channel that everyone can see, or a shipped one."""
    if puzzle := todays(tx.db, guild_id, tx.moment.unix):
        return puzzle
    day = int(tx.moment.unix // DAY)
    if spare := solution_rows.spare(tx.db, guild_id, open_channels):
        mistake_id, solution = spare
        solution_rows.use(tx.db, mistake_id)
    else:
        solution = to_json(from_own_play(guild_id + day))
    row = PuzzleRow(secrets.randbits(63), guild_id, solution, (day + 1) * DAY, bool(spare))
    puzzle_rows.add(tx.db, row)
    tx.announce(PuzzleWanted(guild_id))
    return _decoded(row)


def from_own_play(number: int) -> Solution:
    """One of the shipped puzzles, which benchmarks/make_puzzles.py made. They need no engine."""
    line = OWN_PLAY[number * _STRIDE % len(OWN_PLAY)]
    position_id, hint = json.decode(line, type=tuple[str, Hint])
    return Solution(read_position(position_id), hint)


def check_may_put(db: Db, request: Request, situation: Situation, now: float) -> None:
    venue = request.venue
    if venue.guild_id == DIRECT:
        raise RefusedError(CoachRefusal.PUT_OUTSIDE_SERVER)
    check_allowed(db, venue)
    if not has_choice(situation):
        raise RefusedError(CoachRefusal.NOTHING_TO_DECIDE)
    guard = guard_for(db, request.user_id)
    guard.check(situation.position)
    if guard.helped_by(situation.position):
        raise RefusedError(CoachRefusal.PUT_FROM_OWN_MATCH)
    here = (by_id(db, each) for each in _posted_in(db, venue.channel_id))
    if any(each.solution.situation == situation and each.closes_at > now for each in here):
        raise RefusedError(CoachRefusal.ALREADY_A_PUZZLE)
    check_not_unanswered(db, request, situation, now)
    if puzzle_rows.open_from(db, request.user_id, venue.guild_id, now) >= MOST_OPEN:
        raise RefusedError(CoachRefusal.TOO_MANY_PUZZLES)


def check_not_in_play(db: Db, guild_id: int, situation: Situation) -> None:
    """Refuse a position near any rated match in the server, since everyone sees the answer."""
    playing = (match_rows.by_id(db, match_id) for match_id in match_rows.open_ids(db, guild_id))
    if Guard(list(filter(None, playing))).hides(situation.position):
        raise RefusedError(CoachRefusal.NEAR_RATED_MATCH)


def put(tx: Transaction, request: Request, solution: Solution) -> Puzzle:
    now, guild_id = tx.moment.unix, request.venue.guild_id
    check_may_put(tx.db, request, solution.situation, now)
    row = PuzzleRow(secrets.randbits(63), guild_id, to_json(solution), now + DAY)
    row = row._replace(user_id=request.user_id, name=request.name)
    puzzle_rows.add(tx.db, row)
    return _decoded(row)


def forget(tx: Transaction, user_id: int) -> None:
    """Take an erased player's name off the puzzles that they put, which go on for everyone else."""
    for puzzle_id in puzzle_rows.disown(tx.db, user_id):
        _outdate_posts(tx, puzzle_id)


def by_id(db: Db, puzzle_id: int) -> Puzzle:
    if not (row := puzzle_rows.by_id(db, puzzle_id)):
        raise RefusedError(CoachRefusal.PUZZLE_GONE)
    return _decoded(row)


def needs_posting(db: Db, puzzle: Puzzle, venue: Venue) -> bool:
    """Whether `/puzzle` shows it in public: each channel where games are allowed gets it once."""
    try:
        check_allowed(db, venue)
    except RefusedError:
        return False
    return puzzle.id not in _posted_in(db, venue.channel_id)


def record_answer_shown(tx: Transaction, puzzle: Puzzle, venue: Venue, message_id: int) -> None:
    """Remember a message that showed a puzzle in answer to a command, to edit it as it closes."""
    _drop_unsent(tx, puzzle.id, venue.channel_id)
    posts.add(tx, Post(PuzzlePost(), puzzle.id, venue, message_id), puzzle.closes_at)


def choose_daily_channel(tx: Transaction, guild_id: int, channel_id: int | None) -> None:
    before = puzzle_rows.daily_channel(tx.db, guild_id)
    if before and (puzzle := todays(tx.db, guild_id, tx.moment.unix)):
        _drop_unsent(tx, puzzle.id, before)
    puzzle_rows.set_daily_channel(tx.db, guild_id, channel_id)
    tx.announce(DailyChannelChanged())


def post_todays(tx: Transaction, guild_id: int, open_channels: Collection[int]) -> None:
    """Have today's puzzle posted in the server's daily channel, unless it is there already."""
    if not (channel_id := puzzle_rows.daily_channel(tx.db, guild_id)):
        return
    puzzle = set_todays(tx, guild_id, open_channels)
    if puzzle.id not in _posted_in(tx.db, channel_id):
        posts.add(tx, Post(PuzzlePost(), puzzle.id, Venue(guild_id, channel_id)))
    puzzle_rows.set_next_daily(tx.db, guild_id, puzzle.closes_at)


def _posted_in(db: Db, channel_id: int) -> list[int]:
    """The IDs of the puzzles that a channel shows, until their messages give the answer."""
    return [p.subject_id for p in post_rows.in_channel(db, PuzzlePost, channel_id) if p.message_id]


def _drop_unsent(tx: Transaction, puzzle_id: int, channel_id: int) -> None:
    """Stop trying again with a puzzle that a channel has refused."""
    for post in post_rows.about(tx.db, PuzzlePost, puzzle_id):
        if post.venue.channel_id == channel_id and post.failures and not post.message_id:
            post_rows.remove(tx.db, post)


def _outdate_posts(tx: Transaction, puzzle_id: int) -> None:
    for post in post_rows.about(tx.db, PuzzlePost, puzzle_id):
        posts.outdate(tx, post)


def attempt(db: Db, request: Request, puzzle_id: int) -> Attempt:
    """Load a puzzle with the caller's answer, if any. Refuses one that the guard hides."""
    puzzle = by_id(db, puzzle_id)
    if puzzle.guild_id != request.venue.guild_id:
        raise RefusedError(CoachRefusal.PUZZLE_OF_OTHER_SERVER)
    guard, position = guard_for(db, request.user_id), puzzle.solution.situation.position
    guard.check(position)
    if not puzzle.is_daily and guard.helped_by(position):
        raise RefusedError(CoachRefusal.PUZZLE_FROM_OWN_MATCH)
    if not (given := puzzle_rows.answer_of(db, puzzle_id, request.user_id)):
        return Attempt(puzzle)
    marked = puzzle.solution.mark(_CHOICES.decode(given.choice))
    return Attempt(puzzle, marked._replace(loss=given.loss), given.streak)


def answer(tx: Transaction, request: Request, puzzle_id: int, marked: Option) -> Attempt:
    """Record an answer. Only a player's first counts, and only while the puzzle is open."""
    before = attempt(tx.db, request, puzzle_id)
    if before.answer or tx.moment.unix >= before.puzzle.closes_at:
        return before
    streak = 0
    if marked.is_right and before.puzzle.is_daily:
        last = previous(tx.db, before.puzzle)
        earlier = puzzle_rows.answer_of(tx.db, last.id, request.user_id) if last else None
        streak = 1 + (earlier.streak if earlier else 0)
    row = AnswerRow(request.name, to_json(marked.choice), marked.loss, marked.is_right, streak)
    puzzle_rows.add_answer(tx.db, puzzle_id, request.user_id, row)
    if marked.is_right:
        _outdate_posts(tx, puzzle_id)
    return Attempt(before.puzzle, marked, streak)


def check_not_unanswered(db: Db, request: Request, situation: Situation, now: float) -> None:
    """Refuses advice on today's puzzle until the caller has had their one try at it."""
    puzzle = todays(db, request.venue.guild_id, now)
    is_todays = puzzle and puzzle.solution.situation.position == situation.position
    if puzzle and is_todays and not puzzle_rows.answer_of(db, puzzle.id, request.user_id):
        raise RefusedError(CoachRefusal.UNANSWERED_PUZZLE)


def previous(db: Db, puzzle: Puzzle) -> Puzzle | None:
    """The server's puzzle of the day before this one. A day on which it had none is skipped."""
    if not puzzle.is_daily:
        return None
    row = puzzle_rows.last_daily(db, puzzle.guild_id, puzzle.closes_at - DAY)
    return _decoded(row) if row else None


def results(db: Db, puzzle: Puzzle) -> Results:
    split = [
        Share(_CHOICES.decode(choice), bool(right), players)
        for choice, right, players in puzzle_rows.split(db, puzzle.id)
    ]
    return Results(puzzle, split, puzzle_rows.streaks(db, puzzle.id, _STREAKS_SHOWN))


def with_previous(db: Db, puzzle: Puzzle) -> tuple[Results, Results | None]:
    """All that a puzzle's public message is made from."""
    last = previous(db, puzzle)
    return results(db, puzzle), results(db, last) if last else None


def _decoded(row: PuzzleRow) -> Puzzle:
    solution = json.decode(row.solution, type=Solution)
    return Puzzle(row.id, row.guild_id, solution, row.closes_at, bool(row.from_match), row.name)
