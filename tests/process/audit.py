"""Holding the database against what the channels were shown, and against its own logs."""

import os
import re
import sqlite3
from collections import defaultdict
from contextlib import closing
from itertools import accumulate
from math import sqrt

import pytest

from bot.chat import text
from bot.matches import match_log
from bot.model.post import NewTurn
from bot.rules import Ending, Match, write_steps
from bot.rules.actions import Move
from bot.store import match_rows, outbox_rows, post_rows
from tests import words

LONG = bool(os.getenv("LONG_TESTS"))

_STEP = re.compile(r'"(?:RollDice|TurnCube|MatchMove)",\[(\d+),(\d+)')


def read(path, job, *arguments):
    with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True, timeout=30)) as db:
        db.execute("BEGIN")
        return job(db, *arguments)


def matches(db):
    ids = db.execute("SELECT id FROM matches ORDER BY id").fetchall()
    return [match_rows.by_id(db, match_id) for (match_id,) in ids]


def outbox_in(db, channel):
    return outbox_rows.load(db, match_rows.in_channel(db, channel.id).id)


def failures_in(db, channel):
    """How many times in a row the turn that this channel is owed has failed."""
    (post,) = post_rows.in_channel(db, NewTurn, channel.id)
    return post.failures


def owes_posts(db):
    return bool(
        db.execute("SELECT 1 FROM posts WHERE due NOT NULL AND message_id IS NULL").fetchone()
    )


def logs(db):
    return {live.id: match_rows.log(db, live.id) for live in matches(db)}


def settled(db):
    """Whether nobody is waiting for the bot."""
    return not any(
        outbox_rows.load(db, live.id).owed or live.awaits_computer for live in matches(db)
    )


def check_records(db):
    """The file is sound, each log replays to its snapshot with fair dice, and ratings recount."""
    assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert not db.execute("PRAGMA foreign_key_check").fetchall()
    replayed = {}
    for live in matches(db):
        replayed[live.id] = states = _replay(db, live)
        assert (len(states) - 1, states[-1]) == (live.step, live.match)
        assert all(throw.fair for throw in match_log.check_dice(db, live))
    rows = db.execute(
        "SELECT guild_id, user_id, rating, experience, wins, losses FROM standings WHERE NOT month"
    )
    recount = {key: pytest.approx(row) for key, row in _recount(db, replayed).items()}
    assert {row[:2]: list(row[2:]) for row in rows} == recount
    return replayed


def check_shown(db, discord):
    """Once settled: each play was shown, in order, and each roll and play shown is in the log.

    Returns how many plays were shown a second time.
    """
    replayed, played = check_records(db), defaultdict(list)
    for live in matches(db):
        actions = (line.action for line in match_rows.log(db, live.id))
        moves = [write_steps(a.steps) for a in actions if isinstance(a, Move) and a.steps]
        played[live.venue.channel_id] += moves
        messages = discord.channels[live.venue.channel_id].messages
        (newest,) = (m for m in messages if m.id == outbox_rows.load(db, live.id).message_id)
        at = f"{live.id}" if live.match.over else f"[{live.id},{live.step},"
        assert any(at in control["custom_id"] for control in newest.controls), "no way to play on"

    repeats = 0
    for channel_id, moves in played.items():
        messages = discord.channels[channel_id].messages
        told = 0
        for play in (play for m in messages for play in words.plays(m.versions[0][0])):
            if moves[told : told + 1] == [play]:
                told += 1
            else:
                assert play in moves[:told], f"{play} was shown, and is not the log's next play"
                repeats += 1
        assert told == len(moves), f"{moves[told]} was never shown"
        _check_rolls(messages, replayed)
    return repeats


def _check_rolls(messages, replayed):
    beside = defaultdict(str)  # all that was said beside the controls of each step
    for content, addresses in (version for message in messages for version in message.versions):
        if found := _STEP.search(" ".join(addresses)):
            beside[int(found[1]), int(found[2])] += content
    for (match_id, step), said in beside.items():
        dice = replayed[match_id][step].situation.dice
        assert not dice or text.roll(dice) in said


def _replay(db, live):
    actions = [line.action for line in match_rows.log(db, live.id)]
    return list(
        accumulate(actions, Match.after, initial=Match.to(live.terms.length, live.terms.rules))
    )


def _recount(db, replayed):
    """The FIBS formula, written out again so that the bot's own is not its own judge.

    Only the share of the stake that a winner got, where the game was given up, is taken on trust.
    """
    standings = defaultdict(lambda: [1500, 0, 0, 0])  # rating, experience, wins, losses
    ended = "SELECT match_id FROM seats WHERE seat = 0 AND finished ORDER BY ended_at, match_id"
    for (match_id,) in db.execute(ended).fetchall():
        live, match = match_rows.by_id(db, match_id), replayed[match_id][-1]
        if live.terms.rated and match.winner is not None and match.ending != Ending.AWARDED:
            both = [standings[live.venue.guild_id, player.user_id] for player in live.players]
            winner, loser = both[match.winner], both[1 - match.winner]
            length, stake = live.terms.length or 1, live.terms.length or match.result.points
            upset = 1 / (10 ** ((winner[0] - loser[0]) * sqrt(length) / 2000) + 1)
            got = stake if match.ending == Ending.BORNE_OFF else live.players[match.winner].points
            for standing, sign, column, points in ((winner, 1, 2, got), (loser, -1, 3, stake)):
                weight = points / length if live.terms.length else min(points, 8)
                standing[0] += (
                    sign * 4 * max(1, 5 - standing[1] / 100) * sqrt(length) * upset * weight
                )
                standing[1] += min(length, points)
                standing[column] += points > 0
    return standings
