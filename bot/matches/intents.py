"""Intents: functions that turn what a player asks for into an action, once the match is loaded."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from bot.matches import clock
from bot.matches.change import MatchChange
from bot.matches.refused import MatchRefusal, RefusedError, StillInTimeError
from bot.model import MINUTE, LiveMatch, Moment
from bot.rules import Draft, Seat, Win, parse_play
from bot.rules.actions import Abort, Action, Double, Forfeit, Move, Offer, Refuse, Roll

Intent = Callable[[MatchChange, Seat], Action]

roll: Intent = MatchChange.roll


def keep_rolling(change: MatchChange, seat: Seat) -> Roll:
    change.live.keeps_rolling_in[seat] = change.live.match.game
    return change.roll(seat)


def double(change: MatchChange, seat: Seat) -> Double:
    now = change.live.match.situation
    if change.live.keeps_rolling(seat) and now.turn == seat and replace(now, dice=None).may_double:
        raise RefusedError(MatchRefusal.DOUBLE_ON_KEEP_ROLLING)
    return Double(seat)


def plain(action: Callable[[Seat], Action]) -> Intent:
    """Make the intent for an action that needs only the seat, such as a take or a drop."""
    return lambda change, seat: action(seat)


def typed(text: str) -> Intent:
    """Make the intent for a play that was typed in notation."""

    def move(change: MatchChange, seat: Seat) -> Move:
        match = change.live.match
        return Move(seat, parse_play(text, match.situation.position, match.dice_for(seat)).steps)

    return move


def tapped(moves: Sequence[tuple[int, int]]) -> Intent:
    """Make the intent for a play that was built with buttons, one checker at a time."""

    def move(change: MatchChange, seat: Seat) -> Move:
        match = change.live.match
        if not (play := Draft.of(match.situation.position, match.dice_for(seat), moves).play):
            raise RefusedError(MatchRefusal.PLAY_UNFINISHED)
        return Move(seat, play.steps)

    return move


class UnconfirmedError(Exception):
    """The player has chosen to see a play from the menu before it is made."""


def picked(moves: Sequence[tuple[int, int]]) -> Intent:
    """Make the intent for a play from the menu. It may raise UnconfirmedError."""

    def move(change: MatchChange, seat: Seat) -> Action:
        if change.live.players[seat].preferences.confirm_menu:
            raise UnconfirmedError
        return tapped(moves)(change, seat)

    return move


def offer(win: Win) -> Intent:
    return lambda change, seat: Offer(seat, win)


def cancel(has_engine: bool) -> Intent:
    """Make the intent to offer to cancel. It aborts instead if the computer could not answer."""

    def offer_or_abort(change: MatchChange, seat: Seat) -> Offer | Abort:
        live = change.live
        if live.tournament_channel_id:  # two players could otherwise hold up a round for ever
            raise RefusedError(MatchRefusal.CANCELLING_IN_TOURNAMENT)
        stuck = live.awaits_computer and clock.turn_seconds(live, change.tx.moment) > MINUTE
        if live.computer is not None and (stuck or not has_engine):
            return Abort("no_engine")
        return Offer(seat, None)

    return offer_or_abort


def refuse(change: MatchChange, seat: Seat) -> Refuse:
    if (offer := change.live.match.offer) and offer.seat == seat:
        raise RefusedError(MatchRefusal.REFUSING_OWN_OFFER)
    return Refuse(seat)


def withdraw(change: MatchChange, seat: Seat) -> Refuse:
    if (offer := change.live.match.offer) and offer.seat != seat:
        raise RefusedError(MatchRefusal.NOT_YOUR_OFFER)
    return Refuse(seat)


def concede(change: MatchChange, seat: Seat) -> Forfeit:
    return Forfeit(seat, "conceded")


def claim(change: MatchChange, seat: Seat) -> Forfeit:
    _check_claim(change.live, seat, change.tx.moment)
    return Forfeit(1 - seat, "time")


def may_claim(live: LiveMatch, seat: Seat, now: Moment) -> bool:
    try:
        _check_claim(live, seat, now)
    except RefusedError:
        return False
    return True


def _check_claim(live: LiveMatch, seat: Seat, now: Moment) -> None:
    if live.computer is not None:
        raise RefusedError(MatchRefusal.CLAIM_AGAINST_COMPUTER)
    if seat == live.match.situation.to_act:
        raise RefusedError(MatchRefusal.CLAIM_ON_OWN_TURN)
    if (left := clock.time_left(live, now)) > 0:
        until = None if live.clock.deadline is None else now.unix + left
        raise StillInTimeError(live.players[1 - seat].name, until)
