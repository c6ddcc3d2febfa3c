"""What players, moderators and the computer do to a match."""

from msgspec.structs import replace

from bot.matches import clock, lookup, showing
from bot.matches.change import MatchChange
from bot.matches.intents import Intent
from bot.matches.lookup import Request
from bot.matches.refused import MatchRefusal, RefusedError
from bot.matches.start import check_allowed, take_channel
from bot.matches.transaction import Transaction
from bot.model import MatchStep, MatchUpdate, Moderation
from bot.rules.actions import Abort, Action


def act(tx: Transaction, request: Request, intent: Intent) -> MatchUpdate:
    """Do what a player asks in their match. The caller shows the result."""
    live, seat = lookup.seated(tx.db, request)
    change = MatchChange(tx, live)
    showing.record_click(change, request)
    live.seed = request.interaction_id
    change.outbox.acted[seat] = live.step + 1
    change.apply(intent(change, seat))
    return change.save(caller_shows=True)


def stop_rolling(tx: Transaction, request: Request) -> None:
    """Take the caller off Keep rolling, so that they are asked whenever they could double."""
    live, seat = lookup.seated(tx.db, request, any_step=True)
    if not live.keeps_rolling(seat):
        raise RefusedError(MatchRefusal.NOT_ON_KEEP_ROLLING)
    live.keeps_rolling_in[seat] = 0
    MatchChange(tx, live).save()


def act_for_computer(
    tx: Transaction, match_id: int, seen: MatchStep | None, action: Action | None
) -> None:
    """Make the computer's action, or roll for None, unless the match has changed since `seen`."""
    if not (change := MatchChange.of(tx, match_id)) or change.live.at != seen:
        return
    live, outbox = change.live, change.outbox
    if live.awaits_computer:
        change.apply(action or change.roll(live.match.situation.turn))
    # A roll is told with its play, so its post stands by while the engine thinks.
    unfinished = live.awaits_computer and not any(e.moves_checkers for e in outbox.unshown)
    change.save(caller_shows=unfinished)


def abort(tx: Transaction, request: Request, reason: str) -> MatchUpdate:
    """End someone else's match with no result, for a moderator."""
    live = lookup.open_match(tx.db, request)
    if live.seat_of(request.user_id) is not None:
        raise RefusedError(MatchRefusal.ABORTING_OWN_MATCH)
    change = MatchChange(tx, live)
    change.apply(Abort("moderator"), Moderation(request.player, reason))
    return change.save(caller_shows=True)


def move_here(tx: Transaction, request: Request, match_id: int, locked_out: bool) -> MatchUpdate:
    """Bring a match that cannot go on in its channel to the one that the request came from."""
    live = lookup.any_match(tx.db, request, match_id)
    if live.match.over:
        raise RefusedError(MatchRefusal.MATCH_OVER)
    if live.venue.guild_id != request.venue.guild_id:
        raise RefusedError(MatchRefusal.MATCH_OF_A_SERVER)
    check_allowed(tx.db, request.venue)
    take_channel(tx, request.venue, live.terms)
    # It began where other people could watch, so from now on it is listed only to its players.
    live.venue, live.terms = replace(request.venue, private=True), replace(live.terms, thread=False)
    live.set_aside = False
    clock.stop(live, tx.moment)
    if locked_out or live.clock.locked_out:
        clock.restart_turn(live, tx.moment)
    change = MatchChange(tx, live)
    change.repost("resumed")
    return change.save()
