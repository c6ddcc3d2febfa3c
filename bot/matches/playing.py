"""What players, moderators, the computer and the passing of time do to a match."""

from msgspec.structs import replace

from bot.matches import lookup, time_control
from bot.matches.apply import MatchChange
from bot.matches.intents import Intent
from bot.matches.lookup import Request
from bot.matches.refused import MatchRefusal, RefusedError
from bot.matches.start import check_allowed, take_channel
from bot.matches.transaction import Transaction
from bot.model import LiveMatch, MatchStep, MatchUpdate, Moderation, Stage
from bot.rules.actions import Abort, Action, Forfeit

_THINKING_SECONDS = 10


def act(tx: Transaction, request: Request, intent: Intent) -> MatchUpdate:
    live, seat = lookup.seated(tx.db, request)
    change = MatchChange(tx, live)
    outbox = change.outbox
    if request.at and request.message_id and outbox.unshown:
        # A click on the newest board proves that it arrived, even if that is not yet noted.
        outbox.shown_step, outbox.message_id = live.step, request.message_id
    live.tally.seed = request.interaction_id
    outbox.acted[seat] = live.step + 1
    change.apply(intent(change, seat))
    return change.save(caller_shows=True)


def stop_rolling(tx: Transaction, request: Request) -> None:
    live, seat = lookup.seated(tx.db, request, any_step=True)
    if not live.keeps_rolling(seat):
        raise RefusedError(MatchRefusal.NOT_ON_KEEP_ROLLING)
    live.tally.keeps_rolling_in[seat] = 0
    MatchChange(tx, live).save(caller_shows=True)


def act_for_computer(
    tx: Transaction, match_id: int, seen: MatchStep | None, action: Action | None
) -> None:
    """Make the computer's action, None being a roll, unless the match has changed since `seen`."""
    if not (change := MatchChange.of(tx, match_id)) or change.live.at != seen:
        return
    live, outbox = change.live, change.outbox
    if live.awaits_computer:
        change.apply(action or change.roll(live.match.situation.turn))
    unfinished = live.awaits_computer and not any(e.moves_checkers for e in outbox.unshown)
    if unfinished:  # a roll is told with its play
        outbox.post_at = tx.moment.unix + _THINKING_SECONDS
    change.save(caller_shows=unfinished)


def abort(tx: Transaction, request: Request, reason: str) -> MatchUpdate:
    live = lookup.open_match(tx.db, request)
    if live.seat_of(request.user_id) is not None:
        raise RefusedError(MatchRefusal.ABORTING_OWN_MATCH)
    change = MatchChange(tx, live)
    change.apply(Abort("moderator"), Moderation(request.name, reason))
    return change.save(caller_shows=True)


def restart_turn(tx: Transaction, request: Request) -> MatchUpdate:
    """The player to act could not get into the channel, so their turn starts again."""
    live, _ = lookup.seated(tx.db, request)
    change = MatchChange(tx, live)
    time_control.give_time(live, tx.moment, live.terms.pace)
    change.repost("locked_out")
    return change.save()


def move_here(tx: Transaction, request: Request, match_id: int, locked_out: bool) -> MatchUpdate:
    """Bring a match that cannot go on in its channel to the one that the request came from."""
    live = lookup.any_match(tx.db, request, match_id)
    if live.match.over:
        raise RefusedError(MatchRefusal.MATCH_OVER)
    if live.venue.guild_id != request.venue.guild_id:
        raise RefusedError(MatchRefusal.MATCH_OF_A_SERVER)
    check_allowed(tx.db, request.venue)
    take_channel(tx, request.venue, live.terms)
    # It began before another audience, so from now on it is listed only to its players.
    live.venue, live.terms = replace(request.venue, private=True), replace(live.terms, thread=False)
    live.set_aside = False
    time_control.stop(live, tx.moment)
    if locked_out or live.tally.locked_out:
        time_control.give_time(live, tx.moment, live.terms.pace)
    change = MatchChange(tx, live)
    change.repost("resumed")
    return change.save()


def record_locked_out(tx: Transaction, at: MatchStep) -> None:
    """So that letting them back in just before a claim gains nothing."""
    if (change := MatchChange.of(tx, at.match_id)) and change.live.at == at:
        change.live.tally.locked_out = True
        change.save()


def keep_time(tx: Transaction, match_id: int) -> MatchUpdate | None:
    """Remind the player to act, say that they are late, or close a match that both have left."""
    if not (change := MatchChange.of(tx, match_id)):
        return None
    live = change.live
    if not live.match.over and time_control.is_abandoned(live, tx.moment):
        change.apply(_abandonment(live))
    elif not live.match.over and (stage := time_control.stage(live, tx.moment)) > live.clock.stage:
        live.clock.stage = stage
        if not (live.venue.replies_only or live.set_aside or live.awaits_computer):
            change.repost("late" if stage is Stage.LATE else "reminder")
    return change.save()


def _abandonment(live: LiveMatch) -> Abort | Forfeit:
    """The computer never leaves, so walking away from a game with it is no way out of a loss."""
    could_play = live.clock.deadline is not None and not (live.awaits_computer or live.set_aside)
    if live.computer is not None and could_play and live.match.each_has_had_two_turns:
        return Forfeit(1 - live.computer, "time")
    return Abort("abandoned")
