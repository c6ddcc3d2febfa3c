"""What a tournament's organiser, or a moderator, can do. Each is announced with their name."""

from collections.abc import Container
from typing import NamedTuple

from bot.matches import RefusedError, Request, Transaction, clock
from bot.matches.change import MatchChange
from bot.model import Player
from bot.model.player import fingerprint
from bot.model.post import Notice, Topic
from bot.model.tournament import Seed, Status, Tournament
from bot.tournaments import appointments, running
from bot.tournaments.change import TournamentChange
from bot.tournaments.choosing import changing, check_open
from bot.tournaments.pairing import FEWEST_PLAYERS, seed_still_in, still_to_meet
from bot.tournaments.refused import TooFewPlayersError, TournamentRefusal


class Ruling(NamedTuple):
    """A request that only the organiser or a moderator may make."""

    request: Request
    tournament_id: int
    from_moderator: bool


def check_authority(tournament: Tournament, ruling: Ruling) -> None:
    if not ruling.from_moderator and ruling.request.user_id != tournament.organiser.user_id:
        raise RefusedError(TournamentRefusal.NO_AUTHORITY)


def check_may_rule(tournament: Tournament, ruling: Ruling) -> None:
    """Refuse anyone but a moderator or, unless they entered and play has begun, the organiser."""
    check_authority(tournament, ruling)
    has_entered = tournament.seed_of(ruling.request.user_id) is not None
    if has_entered and tournament.status is not Status.SIGN_UP and not ruling.from_moderator:
        raise RefusedError(TournamentRefusal.ORGANISER_ENTERED)


def check_not_own(tournament: Tournament, ruling: Ruling, seeds: Container[Seed | None]) -> None:
    if tournament.seed_of(ruling.request.user_id) in seeds:
        raise RefusedError(TournamentRefusal.OWN_MATCH)


def start(tx: Transaction, ruling: Ruling) -> None:
    change = _changing(tx, ruling)
    if change.tournament.status is not Status.SIGN_UP:
        raise RefusedError(TournamentRefusal.ALREADY_STARTED)
    if (joined := len(change.tournament.players)) < FEWEST_PLAYERS:
        raise TooFewPlayersError(joined)
    running.begin(change)
    change.save()


def extend(tx: Transaction, ruling: Ruling, seconds: int) -> None:
    """Give more time to each open match: to tap Ready or, once it has begun, in its reserves."""
    change = _changing(tx, ruling)
    tournament = change.tournament
    waiting = [a for a in tournament.appointments if a.deadline is not None and not a.match_id]
    playing = [a for a in tournament.appointments if a.match_id and tournament.terms.time.reserve]
    if not waiting and not playing:
        raise RefusedError(TournamentRefusal.NOTHING_TO_EXTEND)
    own = tournament.appointment_of(tournament.seed_of(ruling.request.user_id))
    if own and own.extended and own in waiting + playing:  # or they could put off a loss for ever
        raise RefusedError(TournamentRefusal.OWN_MATCH_EXTENDED)
    change.notify(Notice(Topic.EXTENDED, by=ruling.request.player, seconds=(seconds,)))
    for appointment in waiting:
        appointments.move_deadline(change, appointment, seconds, "extended")
    for appointment in playing:
        if match := MatchChange.of(tx, appointment.match_id or 0):
            clock.add_to_reserves(match.live, tx.moment, seconds / 2)  # half each, as in the round
            match.repost("extended")
            match.save()
    for appointment in waiting + playing:
        appointment.extended = True
    change.save()


def player_to_remove(tournament: Tournament, ruling: Ruling, user_id: int) -> Seed:
    """Find the seed of the player whom this ruling would remove, if it may."""
    check_open(tournament)
    check_may_rule(tournament, ruling)
    if (seed := seed_still_in(tournament, user_id)) is None:
        raise RefusedError(TournamentRefusal.PLAYER_NOT_IN)
    if user_id == ruling.request.user_id:  # which would be a way to lose a rated match unrated
        raise RefusedError(TournamentRefusal.REMOVING_ONESELF)
    check_not_own(tournament, ruling, still_to_meet(tournament.crosstable, seed))
    return seed


def remove(tx: Transaction, ruling: Ruling, user_id: int, opponent: Seed | None) -> Player:
    """Take a player out, provided that they are playing the opponent the caller was told of."""
    change = _changing(tx, ruling)
    tournament, by = change.tournament, ruling.request.player
    seed = player_to_remove(tournament, ruling, user_id)
    appointment = tournament.appointment_of(seed)
    if opponent != (appointment.opponent_of(seed) if appointment else None):
        raise RefusedError(TournamentRefusal.CHANGED_SINCE_ASKED)
    player = tournament.players[seed]
    change.notify(Notice(Topic.REMOVED, about=player, by=by))
    if tournament.status is Status.SIGN_UP:
        tournament.barred.append(fingerprint(tournament.id, user_id))
    change.take_out(seed, "awarded")
    change.save()
    return player


def check_may_call_off(tournament: Tournament, ruling: Ruling) -> None:
    check_open(tournament)
    check_may_rule(tournament, ruling)
    for appointment in tournament.appointments:
        check_not_own(tournament, ruling, appointment.players)


def call_off(tx: Transaction, ruling: Ruling) -> None:
    change = _changing(tx, ruling)
    check_may_call_off(change.tournament, ruling)
    change.call_off("decision", ruling.request.player)
    change.save()


def _changing(tx: Transaction, ruling: Ruling) -> TournamentChange:
    change = changing(tx, ruling.request, ruling.tournament_id)
    check_authority(change.tournament, ruling)
    return change
