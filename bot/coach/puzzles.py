"""Puzzles: a server's one for each day, and those that players put to a channel."""

import secrets
from importlib.resources import files
from random import Random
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
from bot.model import DAY, DIRECT, HOUR, Venue
from bot.model.post import Post, PuzzlePost
from bot.rules import Situation
from bot.store import Db, match_rows, post_rows, puzzle_rows, to_json
from bot.store.puzzle_rows import AnswerRow, PuzzleRow

MOST_OPEN = 3  # that one player has put to a server's channels
_STREAKS_SHOWN = 5
_CHOICES: json.Decoder[Choice] = json.Decoder(Choice)
_LEAST_IN_PUBLIC = 12 * HOUR  # before missing a puzzle ends a streak
SHIPPED = (files("assets") / "puzzles.jsonl").read_bytes().splitlines()


class Puzzle(NamedTuple):
    id: int
    guild_id: int
    solution: Solution
    closes_at: float
    ends_streaks: bool  # of those who miss it, which is certain only once it has closed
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


class DailyChannelChanged:
    """Announced when a manager has chosen where the daily puzzle is posted."""


def todays(db: Db, guild_id: int, now: float) -> Puzzle | None:
    row = puzzle_rows.last_daily(db, guild_id, now + DAY)
    return _decoded(row) if row and row.closes_at > now else None


def set_todays(tx: Transaction, guild_id: int) -> Puzzle:
    """Choose today's puzzle: the first in the server's own order that it has not had.

    Once it has had them all, this is the one that it had longest ago.
    """
    if puzzle := todays(tx.db, guild_id, tx.moment.unix):
        return puzzle
    order = Random(guild_id).sample(range(len(SHIPPED)), len(SHIPPED))
    last_set = puzzle_rows.last_set(tx.db, guild_id)
    number = min(order, key=lambda each: last_set.get(each, 0))
    closes_at = (tx.moment.unix // DAY + 1) * DAY
    solution = to_json(shipped(number))
    row = PuzzleRow(secrets.randbits(63), guild_id, solution, closes_at, number=number)
    puzzle_rows.add(tx.db, row)
    return _decoded(row)


def shipped(number: int) -> Solution:
    """Load one of the puzzles that benchmarks/make_puzzles.py made. They need no engine."""
    position_id, hint = json.decode(SHIPPED[number], type=tuple[str, Hint])
    return Solution(read_position(position_id), hint)


def check_may_put(db: Db, request: Request, situation: Situation, now: float) -> None:
    venue = request.venue
    if venue.guild_id == DIRECT:
        raise RefusedError(CoachRefusal.PUT_OUTSIDE_SERVER)
    check_allowed(db, venue)
    if not has_choice(situation):
        raise RefusedError(CoachRefusal.NOTHING_TO_DECIDE)
    daily = todays(db, venue.guild_id, now)
    if daily and Guard([], [daily.solution.situation]).why_hidden(situation.position):
        raise RefusedError(CoachRefusal.NEAR_TODAYS_PUZZLE)
    guard = guard_for(db, request, now)
    guard.check(situation.position)
    if guard.helped_by(situation.position):
        raise RefusedError(CoachRefusal.PUT_FROM_OWN_MATCH)
    here = (by_id(db, each) for each in _posted_in(db, venue.channel_id))
    if any(each.solution.situation == situation and each.closes_at > now for each in here):
        raise RefusedError(CoachRefusal.ALREADY_A_PUZZLE)
    if puzzle_rows.open_from(db, request.user_id, venue.guild_id, now) >= MOST_OPEN:
        raise RefusedError(CoachRefusal.TOO_MANY_PUZZLES)


def check_not_in_play(db: Db, guild_id: int, situation: Situation) -> None:
    """Refuse a position near any rated match in the server, since everyone sees the answer."""
    playing = (match_rows.by_id(db, match_id) for match_id in match_rows.open_ids(db, guild_id))
    if Guard(list(filter(None, playing))).why_hidden(situation.position):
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


def record_answer_shown(
    tx: Transaction, puzzle: Puzzle, venue: Venue, message_id: int, everyone_sees: bool
) -> None:
    """Remember a message that showed a puzzle in answer to a command, to edit it as it closes."""
    _drop_unsent(tx, puzzle.id, venue.channel_id)
    posts.add(tx, Post(PuzzlePost(), puzzle.id, venue, message_id), puzzle.closes_at)
    if everyone_sees or venue.channel_id == puzzle_rows.daily_channel(tx.db, puzzle.guild_id):
        record_public(tx, puzzle)


def record_public(tx: Transaction, puzzle: Puzzle) -> None:
    """Start a daily puzzle's time in public."""
    if puzzle.is_daily:
        puzzle_rows.start_counting(tx.db, puzzle.id, tx.moment.unix + _LEAST_IN_PUBLIC)


def choose_daily_channel(tx: Transaction, guild_id: int, channel_id: int | None) -> None:
    before = puzzle_rows.daily_channel(tx.db, guild_id)
    if before and (puzzle := todays(tx.db, guild_id, tx.moment.unix)):
        _drop_unsent(tx, puzzle.id, before)
    puzzle_rows.set_daily_channel(tx.db, guild_id, channel_id)
    tx.announce(DailyChannelChanged())


def post_todays(tx: Transaction, guild_id: int) -> None:
    """Have today's puzzle posted in the server's daily channel, unless it is there already."""
    if not (channel_id := puzzle_rows.daily_channel(tx.db, guild_id)):
        return
    puzzle = set_todays(tx, guild_id)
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


def attempt(db: Db, request: Request, puzzle_id: int, now: float) -> Attempt:
    """Load a puzzle with the caller's answer, if any. Refuses one that the guard hides."""
    puzzle = by_id(db, puzzle_id)
    if puzzle.guild_id != request.venue.guild_id:
        raise RefusedError(CoachRefusal.PUZZLE_OF_OTHER_SERVER)
    # No puzzle of the day hides another, or two that are alike could each wait for the other.
    guard = (
        Guard(match_rows.open_for(db, request.user_id))
        if puzzle.is_daily
        else guard_for(db, request, now)
    )
    position = puzzle.solution.situation.position
    guard.check(position)
    if not puzzle.is_daily and guard.helped_by(position):
        raise RefusedError(CoachRefusal.PUZZLE_FROM_OWN_MATCH)
    if not (given := puzzle_rows.answer_of(db, puzzle_id, request.user_id)):
        return Attempt(puzzle)
    marked = puzzle.solution.mark(_CHOICES.decode(given.choice))
    return Attempt(puzzle, marked._replace(loss=given.loss), given.streak)


def answer(tx: Transaction, request: Request, puzzle_id: int, marked: Option) -> Attempt:
    """Record an answer. Only a player's first counts, and only while the puzzle is open."""
    before = attempt(tx.db, request, puzzle_id, tx.moment.unix)
    if before.answer or tx.moment.unix >= before.puzzle.closes_at:
        return before
    streak = 0
    if marked.is_right and before.puzzle.is_daily:
        guild_id, yesterday = before.puzzle.guild_id, before.puzzle.closes_at - DAY
        streak = 1 + puzzle_rows.streak_of(tx.db, guild_id, yesterday, request.user_id)
    row = AnswerRow(request.name, to_json(marked.choice), marked.loss, marked.is_right, streak)
    puzzle_rows.add_answer(tx.db, puzzle_id, request.user_id, row)
    if marked.is_right:
        _outdate_posts(tx, puzzle_id)
    return Attempt(before.puzzle, marked, streak)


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
    if not puzzle.is_daily:
        return Results(puzzle, split, [])
    streaks = puzzle_rows.streaks(db, puzzle.guild_id, puzzle.closes_at, _STREAKS_SHOWN)
    return Results(puzzle, split, streaks)


def with_previous(db: Db, puzzle: Puzzle) -> tuple[Results, Results | None]:
    """All that a puzzle's public message is made from."""
    last = previous(db, puzzle)
    return results(db, puzzle), results(db, last) if last else None


def _decoded(row: PuzzleRow) -> Puzzle:
    solution = json.decode(row.solution, type=Solution)
    ends_streaks = row.counts_at is not None and row.counts_at <= row.closes_at
    return Puzzle(row.id, row.guild_id, solution, row.closes_at, ends_streaks, row.name)
