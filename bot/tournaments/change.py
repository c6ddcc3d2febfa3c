"""Changing one tournament within a transaction: results, departures and its end."""

from typing import Literal, Self

from bot.matches import Transaction, time_control
from bot.matches.apply import MatchChange
from bot.model import LiveMatch, Player
from bot.model.crosstable import Outcome, Seed
from bot.model.tournament import Appointment, CallOffReason, Notice, Status, Topic, Tournament
from bot.rules import Seat
from bot.rules.actions import Forfeit
from bot.rules.dice import new_secret
from bot.store import match_rows, tournament_rows
from bot.tournaments import pairing, round_times

Cause = Literal["conceded", "deadline", "awarded"]


class TournamentChange:
    """It first takes the results of matches that have ended, so nothing can overrule those."""

    def __init__(self, tx: Transaction, tournament: Tournament) -> None:
        self.tx, self.tournament, self.crosstable = tx, tournament, tournament.crosstable
        ended = tournament_rows.ended_matches(tx.db, tournament.id)
        for appointment in [each for each in tournament.appointments if each.match_id in ended]:
            self._take_result(appointment)

    @classmethod
    def of(cls, tx: Transaction, tournament_id: int) -> Self | None:
        """None if it has been erased with its server."""
        tournament = tournament_rows.by_id(tx.db, tournament_id)
        return cls(tx, tournament) if tournament else None

    def save(self, not_before: float | None = None) -> Tournament:
        due = round_times.next_due(self.tournament)
        if due is not None and not_before:
            due = max(due, not_before)
        tournament_rows.save(self.tx.db, self.tournament, due)
        self.tx.announce(self.tournament)
        return self.tournament

    def revise(self) -> None:
        """The overview is out of date. News is worth an attempt even while posts are failing."""
        posting = self.tournament.posting
        posting.revision += 1
        posting.post_at = min(posting.post_at, self.tx.moment.uptime)

    def notify(self, notice: Notice) -> None:
        posting = self.tournament.posting
        notice.number = posting.notices_made = posting.notices_made + 1
        posting.notices.append(notice)

    def match_of(self, appointment: Appointment) -> LiveMatch | None:
        live = match_rows.by_id(self.tx.db, appointment.match_id or 0)
        if live:
            appointment.venue = live.venue  # its players may have moved it
        return live

    def delays(self, appointment: Appointment) -> list[float]:
        """How long each has kept the other waiting: for Ready, and on their turns."""
        now, live = self.tx.moment, self.match_of(appointment)
        return [
            delay + (time_control.seconds_used(live, seat, now) if live else 0)
            for seat, delay in enumerate(appointment.delays(now.uptime))
        ]

    def decide(
        self,
        appointment: Appointment,
        outcome: Outcome,
        winner: Seat | None,
        cause: Cause,
        by: Player | None = None,
    ) -> None:
        """Decide a pairing off the board. A match under way is forfeited, for `cause`."""
        delays = tuple(self.delays(appointment))
        if winner is not None and (match := MatchChange.of(self.tx, appointment.match_id or 0)):
            match.apply(Forfeit(1 - winner, cause))
            match.save()
        if appointment.match_id and cause == "conceded":  # the same result as /resign gives
            self._take_result(appointment)
        else:
            self._close(appointment, outcome, winner)
        if venue := appointment.venue:
            self.notify(Notice(Topic.DECIDED, appointment.key, venue, by=by, seconds=delays))

    def take_out(self, seed: Seed, cause: Cause) -> None:
        """Their results stand, and whoever was still to meet them wins without playing."""
        if self.tournament.status is Status.SIGN_UP:
            del self.tournament.players[seed]
        else:
            self.crosstable.gone.add(seed)
        if appointment := self.tournament.appointment_of(seed):
            self.decide(appointment, Outcome.WALKOVER, 1 - appointment.players.index(seed), cause)
        self.revise()

    def seed_still_in(self, user_id: int) -> Seed | None:
        """None unless they have signed up, and have since neither gone nor been knocked out."""
        seed, status = self.tournament.seed_of(user_id), self.tournament.status
        playing = status is Status.RUNNING and seed in pairing.contenders(self.crosstable)
        return seed if playing or status is Status.SIGN_UP else None

    def refresh_invitation(self, appointment: Appointment) -> None:
        if edits := appointment.invitation_id:
            self.notify(Notice(Topic.INVITATION, appointment.key, appointment.venue, edits))

    def call_off(self, reason: CallOffReason, by: Player | None = None) -> None:
        """Matches under way go on as ordinary ones, so this is nobody's way out of a loss."""
        tournament = self.tournament
        tournament.status, tournament.called_off_for = Status.CALLED_OFF, reason
        self.notify(Notice(Topic.CALLED_OFF, by=by))
        for appointment in tournament.appointments:
            if live := self.match_of(appointment):
                self.notify(Notice(Topic.PLAY_ON, appointment.key, live.venue))
            else:
                self._refresh_messages(appointment)
        tournament.appointments, tournament.needs_pairing = [], False
        self.revise()

    def _take_result(self, appointment: Appointment) -> None:
        live = self.match_of(appointment)
        assert live
        if (winner := live.match.winner) is None:  # cancelled, aborted or abandoned: play it again
            appointment.delay = self.delays(appointment)
            appointment.match_id = appointment.invitation_id = None
            appointment.secret, appointment.invite = new_secret(), "replay"
            if live.venue.channel_id != appointment.header_id:
                appointment.header_id = appointment.venue = None
            return
        first, second = (min(n, live.terms.length or n) for n in live.match.situation.score)
        self.crosstable.pairing(appointment.key).score = first, second
        self._close(appointment, Outcome.PLAYED, winner)

    def _close(self, appointment: Appointment, outcome: Outcome, winner: Seat | None) -> None:
        decided = self.crosstable.pairing(appointment.key)
        decided.outcome, decided.begun = outcome, bool(appointment.match_id)
        decided.winner = None if winner is None else appointment.players[winner]
        self.tournament.appointments.remove(appointment)
        self.tournament.needs_pairing = True
        self._refresh_messages(appointment)
        self.revise()

    def _refresh_messages(self, appointment: Appointment) -> None:
        """The invitation of a match that has begun stays, since it has the dice's seal."""
        if appointment.header_id:
            self.notify(Notice(Topic.HEADER, appointment.key, edits=appointment.header_id))
        if not appointment.match_id:
            self.refresh_invitation(appointment)
