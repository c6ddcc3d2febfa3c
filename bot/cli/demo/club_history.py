"""A few months of a small club's matches, played through the real rules, for the demo."""

from collections.abc import Sequence
from datetime import UTC, datetime
from random import Random

from discord.utils import time_snowflake

from bot.matches import Transaction
from bot.matches.change import MatchChange
from bot.matches.start import start
from bot.model import DAY, Moment, Player, Terms, Venue
from bot.rules import BAR, OFF, Position, dice, legal_plays
from bot.rules.actions import Action, Double, Drop, Move, Take

_MATCHES = 48
_JUST_PLAYED = 10  # so that even a month that has only now begun has its race
_DAYS = 80
_LEFT_DAYS_AGO = 65  # one member, so that the leaderboard shows an idle player
_LENGTHS = (0, 0, 0, 0, 0, 1, 2)
_DOUBLING_LEAD, _DROPPING_LEAD = 0.15, 0.3  # as shares of the opponent's pips


def make_history(tx: Transaction, venue: Venue, members: Sequence[Player], seed: int = 1) -> None:
    """Play the club's matches in this channel. It takes four members or more, the strongest first.

    The last of them stopped playing long ago.
    """
    rng = Random(seed)
    carelessness = {member.user_id: 2 * place for place, member in enumerate(members)}
    for number in reversed(range(_MATCHES)):
        age = _DAYS * DAY * (max(0, number - _JUST_PLAYED) / (_MATCHES - _JUST_PLAYED)) ** 2
        pair = rng.sample(members[:-1], 2)
        if age > _LEFT_DAYS_AGO * DAY:
            pair[0] = members[-1]
        moment = Moment(tx.moment.uptime, tx.moment.unix - age)
        then = Transaction(tx.db, moment, dice.throw, tx.announcements)
        match_id = time_snowflake(datetime.fromtimestamp(moment.unix, UTC)) - number - 1
        terms, secret = Terms(rng.choice(_LENGTHS)), rng.randbytes(32).hex()
        change = start(then, match_id, terms, venue, pair, secret)
        live = change.live
        while not live.match.over:
            player = live.players[live.match.awaited]
            change.apply(_decide(change, rng, carelessness[player.user_id]))
        change.outbox.events, change.outbox.shown_step = [], live.step  # nothing is to be posted
        change.save()


def _decide(change: MatchChange, rng: Random, carelessness: float) -> Action:
    """Choose an action by a club player's rules of thumb, as the engine may not be installed."""
    now = change.live.match.situation
    if now.dice:
        plays = legal_plays(now.position, now.dice)
        best = max(plays, key=lambda play: _merit(play.result) + rng.gauss(0, carelessness))
        return Move(now.turn, best.steps)
    mine, theirs = now.position.pips
    lead = 1 - mine / theirs
    if now.doubled:
        return (Drop if lead > _DROPPING_LEAD else Take)(now.to_act)
    doubles = now.may_double and lead > _DOUBLING_LEAD * now.cube.value
    return Double(now.turn) if doubles else change.roll(now.turn)


def _merit(position: Position) -> float:
    """Score the position that a play leaves, roughly in pips. Higher is better."""
    mine, theirs = position.mine, position.theirs
    outside = sum((point - 6) * mine[point] for point in range(7, BAR + 1))
    if not position.has_contact:
        return 20 * mine[OFF] - 10 * outside
    threats = [BAR - point for point in range(1, BAR + 1) if theirs[point]]
    risk = sum(
        (BAR + 5 - point) / 3
        for point in range(1, BAR)
        if mine[point] == 1 and any(0 < point - threat <= 6 for threat in threats)
    )
    blocks = sum(12 - 2 * abs(point - 5.5) for point in range(2, 10) if mine[point] > 1)
    anchors = sum(6 for point in (18, 20, 21) if mine[point] > 1)
    buried = 4 * mine[1] + 2 * mine[2] + 2 * sum(mine[22:])
    return position.pips[1] + 6 * theirs[BAR] + blocks + anchors - risk - buried + 3 * mine[OFF]
