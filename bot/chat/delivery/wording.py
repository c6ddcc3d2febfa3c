"""The function that words each kind of post. It returns None if nothing is left to say."""

from collections.abc import Callable
from typing import Any

from bot.chat.delivery import turns
from bot.chat.delivery.outgoing import Context, Outgoing
from bot.chat.message import Message
from bot.chat.messages.matches.challenge_message import challenge_message, result_message
from bot.chat.messages.matches.turn_message import computer_stuck, past_turn, thread_gone
from bot.chat.messages.practice.puzzle_message import public_message
from bot.chat.tournaments import posts as tournaments
from bot.coach import puzzles
from bot.model import post as kinds
from bot.model.post import Kind, Post
from bot.store import Db, challenge_rows, match_rows, outbox_rows


def word(db: Db, post: Post[Kind], context: Context) -> Outgoing | None:
    return _WORDINGS[type(post.kind)](db, post, context)


def _old_turn(
    db: Db, post: Post[kinds.OldTurn | kinds.ShrunkTurn], context: Context
) -> Outgoing | None:
    if not (live := match_rows.by_id(db, post.subject_id)):
        return None
    message = past_turn(context.lang, live, post.kind.events)
    if isinstance(post.kind, kinds.ShrunkTurn):
        return Outgoing(message)
    may_shrink = not (post.kind.keeps_picture or live.match.over)
    return Outgoing(message, keep=may_shrink, keep_picture=True)


def _thread_result(db: Db, post: Post[Kind], context: Context) -> Outgoing | None:
    live = match_rows.by_id(db, post.subject_id)
    return Outgoing(result_message(context.lang, live)) if live else None


def _thread_gone(db: Db, post: Post[Kind], context: Context) -> Outgoing | None:
    live = match_rows.by_id(db, post.subject_id)
    if not live or live.match.over or not outbox_rows.load(db, live.id).channel_lost:
        return None
    return Outgoing(thread_gone(context.lang, live))


def _computer_stuck(db: Db, post: Post[Kind], context: Context) -> Outgoing | None:
    live = match_rows.by_id(db, post.subject_id)
    return Outgoing(computer_stuck(context.lang)) if live and live.awaits_computer else None


def _challenge(db: Db, post: Post[Kind], context: Context) -> Outgoing | None:
    if not (challenge := challenge_rows.by_id(db, post.subject_id)):
        return None
    if challenge.status != "open" and not post.message_id:
        return None
    return Outgoing(challenge_message(context.lang, challenge, context.has_engine), keep=True)


def _puzzle(db: Db, post: Post[Kind], context: Context) -> Outgoing | None:
    puzzle, now = puzzles.by_id(db, post.subject_id), context.now.unix
    is_open = now < puzzle.closes_at
    if not is_open and not post.message_id:
        return None
    message: Message = public_message(context.lang, *puzzles.with_previous(db, puzzle), now)
    if post.message_id:
        message = message._replace(attachment=None)
        return Outgoing(message, is_open, puzzle.closes_at if is_open else None, keep_picture=True)
    return Outgoing(
        message, True, puzzle.closes_at, lambda tx, _: puzzles.record_public(tx, puzzle)
    )


_WORDINGS: dict[type[Kind], Callable[[Db, Post[Any], Context], Outgoing | None]] = {
    kinds.NewTurn: turns.next_owed,
    kinds.OldTurn: _old_turn,
    kinds.ShrunkTurn: _old_turn,
    kinds.ThreadResult: _thread_result,
    kinds.ThreadGone: _thread_gone,
    kinds.ComputerStuck: _computer_stuck,
    kinds.ChallengePost: _challenge,
    kinds.PuzzlePost: _puzzle,
    kinds.Overview: tournaments.overview,
    kinds.Header: tournaments.header,
    kinds.Invitation: tournaments.invitation,
    kinds.Notice: tournaments.notice,
}
