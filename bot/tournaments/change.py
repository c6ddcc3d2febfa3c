"""Changing one tournament within a transaction: results, departures, new pairings and its end."""

from typing import Literal, Self

from bot.matches import Transaction, posts
from bot.matches.change import MatchChange
from bot.model import AT_ONCE, LiveMatch, Player, Venue
from bot.model.post import Header, Invitation, Notice, Occasion, Overview, Post, Topic
from bot.model.tournament import (
    Appointment,
    CallOffReason,
    Format,
    Key,
    Outcome,
    Pairing,
    Seed,
    Status,
    Tournament,
)
from bot.rules import Seat
from bot.rules.actions import Forfeit
from bot.rules.dice import new_secret
from bot.store import match_rows, post_rows, title_rows, tournament_rows
from bot.tournaments import pairing, times

Cause = Literal["conceded", "awarded"]

_LAST_BOARD_SECONDS = 10  # time for a match's own result to arrive before the tournament's word


class TournamentChange:
    """A tournament, loaded to be changed and then saved.

    It first takes the results of matches that have ended, so that nothing can overrule those.
    """

    def __init__(self, tx: Transaction, tournament: Tournament) -> None:
        self.tx, self.tournament, self.crosstable = tx, tournament, tournament.crosstable
        self.outdates_overview, self._was_open = False, tournament.is_open
        ended = tournament_rows.ended_matches(tx.db, tournament.id)
        for appointment in [each for each in tournament.appointments if each.match_id in ended]:
            self._take_result(appointment)

    @classmethod
    def of(cls, tx: Transaction, tournament_id: int) -> Self | None:
        """Load a tournament by its ID, unless it has been erased with its server."""
        tournament = tournament_rows.by_id(tx.db, tournament_id)
        return cls(tx, tournament) if tournament else None

    def save(self, not_before: float | None = None) -> Tournament:
        """Make the pairings that have become possible, and write the tournament."""
        tournament = self.tournament
        if tournament.status is Status.RUNNING:
            self._pair()
        if self.outdates_overview:
            self._outdate_overview()
        due = times.next_due(tournament)
        if due is not None and not_before:
            due = max(due, not_before)
        tournament_rows.save(self.tx.db, tournament, due)
        self.tx.announce(tournament)
        return tournament

    def notify(self, notice: Notice, venue: Venue | None = None, due: float = AT_ONCE) -> None:
        """Have a notice posted, by default in the tournament's channel."""
        tournament = self.tournament
        posts.add(self.tx, Post(notice, tournament.id, venue or tournament.venue), due)

    def invite(self, appointment: Appointment, occasion: Occasion, due: float = AT_ONCE) -> None:
        """Ask the two players to tap Ready, in a new thread if they have none."""
        tournament, key = self.tournament, appointment.key
        if appointment.thread:
            invitation = Invitation(key, occasion)
            posts.add(self.tx, Post(invitation, tournament.id, appointment.thread), due)
        else:
            posts.add(self.tx, Post(Header(key, occasion), tournament.id, tournament.venue), due)

    def invitations(self, key: Key) -> list[Post[Invitation]]:
        """A pairing's invitations that are still to be sent or edited, oldest first."""
        every = post_rows.about(self.tx.db, Invitation, self.tournament.id)
        return [post for post in every if post.kind.key == key]

    def match_of(self, appointment: Appointment) -> LiveMatch | None:
        return match_rows.by_id(self.tx.db, appointment.match_id or 0)

    def decide(
        self,
        appointment: Appointment,
        outcome: Outcome,
        winner: Seat | None,
        cause: Cause = "awarded",
        by: Player | None = None,
    ) -> None:
        """Decide a pairing off the board. A match under way is forfeited, for `cause`."""
        venue = appointment.thread if appointment.deadline is not None else None
        if winner is not None and (match := MatchChange.of(self.tx, appointment.match_id or 0)):
            match.apply(Forfeit(1 - winner, cause))
            venue = match.save().live.venue  # its players may have moved it
        if appointment.match_id and cause == "conceded":  # the same result as /resign gives
            self._take_result(appointment)
            return
        self._close(appointment, outcome, winner)
        if venue:
            waits = tuple(appointment.delays(self.tx.moment.uptime))
            self.notify(Notice(Topic.DECIDED, appointment.key, by=by, seconds=waits), venue)

    def open_match(self, pairing: Pairing) -> None:
        """Invite a pairing's two players."""
        first, second = pairing.seeds
        made = Appointment(pairing.key, (first, second), new_secret(), self.tx.moment.uptime)
        self.tournament.appointments.append(made)
        self.invite(made, "paired")
        self.outdates_overview = True

    def take_out(self, seed: Seed, cause: Cause) -> None:
        """Take a player out. Their results stand, and whoever was still to meet them wins."""
        if self.tournament.status is Status.SIGN_UP:
            del self.tournament.players[seed]
        else:
            self.crosstable.gone.add(seed)
        if appointment := self.tournament.appointment_of(seed):
            self.decide(appointment, Outcome.WALKOVER, 1 - appointment.players.index(seed), cause)
        self.outdates_overview = True

    def call_off(self, reason: CallOffReason, by: Player | None = None) -> None:
        """End it with no champion. Matches under way go on, so nobody escapes a loss by this."""
        tournament = self.tournament
        tournament.status, tournament.called_off_for = Status.CALLED_OFF, reason
        tournament.barred = []
        self.notify(Notice(Topic.CALLED_OFF, by=by))
        for appointment in tournament.appointments:
            if live := self.match_of(appointment):
                self.notify(Notice(Topic.PLAY_ON, appointment.key), live.venue)
                for header in self._headers(appointment.key):  # it stays true as it is
                    post_rows.remove(self.tx.db, header)
            else:
                self.outdate_messages(appointment.key)
        tournament.appointments, self.outdates_overview = [], True

    def _take_result(self, appointment: Appointment) -> None:
        live = self.match_of(appointment)
        assert live
        if (winner := live.match.winner) is None:  # aborted or abandoned
            self._replay(appointment, live)
            return
        first, second = (min(n, live.terms.length or n) for n in live.match.situation.score)
        self.crosstable.pairing(appointment.key).score = first, second
        self._close(appointment, Outcome.PLAYED, winner)
        due = self.tx.moment.unix + _LAST_BOARD_SECONDS
        self.notify(Notice(Topic.DECIDED, appointment.key), live.venue, due)

    def _replay(self, old: Appointment, live: LiveMatch) -> None:
        """Start a pairing afresh, with new dice, since its match had no result."""
        again = Appointment(old.key, old.players, new_secret(), self.tx.moment.uptime)
        again.extended = old.extended
        if old.thread and old.thread.channel_id == live.venue.channel_id:
            again.thread = old.thread
        appointments = self.tournament.appointments
        appointments[appointments.index(old)] = again
        self.invite(again, "replay")

    def _close(self, appointment: Appointment, outcome: Outcome, winner: Seat | None) -> None:
        decided = self.crosstable.pairing(appointment.key)
        decided.outcome, decided.begun = outcome, bool(appointment.match_id)
        decided.winner = None if winner is None else appointment.players[winner]
        self.tournament.appointments.remove(appointment)
        self.outdate_messages(appointment.key)
        self.outdates_overview = True

    def _pair(self) -> None:
        crosstable, announced = self.crosstable, self.crosstable.round
        new = pairing.next_pairings(crosstable)
        crosstable.pairings += new
        for each in new:
            if crosstable.format is Format.KNOCKOUT and each.round > 1:
                if each.winner is not None:
                    self.notify(Notice(Topic.WALKOVER, each.key))
            elif each.round > announced:
                announced = each.round
                self.notify(Notice(Topic.ROUND, each.key))
        for each in new:
            if each.outcome is None:
                self.open_match(each)
        if not crosstable.undecided:
            self._finish()

    def _finish(self) -> None:
        tournament, tx = self.tournament, self.tx
        tournament.status, tournament.champion = Status.FINISHED, pairing.champion(self.crosstable)
        tournament.finished_at = tx.moment.uptime
        if tournament.champion is not None and tournament.champions_wins:
            user_id, guild_id = (
                tournament.players[tournament.champion].user_id,
                tournament.venue.guild_id,
            )
            assert user_id, "a player who is erased has gone"
            title_rows.award(
                tx.db, guild_id, user_id, tournament.id, tournament.name, tx.moment.unix
            )
        self.notify(Notice(Topic.FINISHED))
        self.outdates_overview = True

    def _headers(self, key: Key) -> list[Post[Header]]:
        every = post_rows.about(self.tx.db, Header, self.tournament.id)
        return [post for post in every if post.kind.key == key]

    def outdate_messages(self, key: Key) -> None:
        """Have a pairing's line in the channel and its invitations edited."""
        for post in (*self._headers(key), *self.invitations(key)):
            posts.outdate(self.tx, post)

    def _outdate_overview(self) -> None:
        tournament = self.tournament
        if overview := current_overview(self.tx, tournament.id):
            posts.outdate(self.tx, overview)
        elif self._was_open:
            posts.add(self.tx, Post(Overview(), tournament.id, tournament.venue))


def current_overview(tx: Transaction, tournament_id: int) -> Post[Overview] | None:
    every = post_rows.about(tx.db, Overview, tournament_id)
    return next((post for post in every if not post.kind.replaced), None)
