"""A report on its way into the store, and out of it to one reader."""

from hashlib import sha256

from msgspec import Struct, json
from msgspec.structs import replace

from bot.coach.kinds import kind_of
from bot.coach.refused import CoachRefusal
from bot.coach.report import Mistake, Outcome, Report, entries_of
from bot.formats import MatchRecord
from bot.matches import RefusedError, Request, lookup
from bot.rules import Seat
from bot.store import Db, performance_rows, report_rows, to_json
from bot.store.report_rows import Contents, MistakeRow

_MISTAKE = json.Decoder(Mistake)


class Review(Struct, frozen=True):
    """A report as one reader sees it."""

    id: int
    names: tuple[str, str]
    report: Report
    own_seat: Seat | None
    uploaded: bool

    def mistakes_of(self, seat: Seat) -> list[Mistake]:
        return [mistake for mistake in self.report.mistakes if mistake.seat == seat]


def contents_of(record: MatchRecord, report: Report) -> Contents:
    boards = [entry.situation.position for entry in entries_of(record) if not entry.flaw]
    return Contents(
        sha256(json.encode(boards)).hexdigest()[:16],
        to_json(replace(report, mistakes=[])),
        [MistakeRow(m.seat, kind_of(m.situation), m.loss, to_json(m)) for m in report.mistakes],
    )


def find_review(db: Db, request: Request, report_id: int) -> Review | None:
    """Raises RefusedError if the caller may not see it from where they are."""
    if not (stored := report_rows.load(db, report_id)):
        return None
    mistakes = list(map(_MISTAKE.decode, stored.mistakes))
    report = replace(json.decode(stored.summary, type=Report), mistakes=mistakes)
    if stored.names:
        if stored.uploader_id != request.user_id:
            raise RefusedError(CoachRefusal.NOT_THE_UPLOADER)
        seat = performance_rows.seat_in(db, report_id, request.user_id)
        return Review(report_id, stored.names, report, seat, uploaded=True)
    live = lookup.finished_match(db, request, report_id)
    if not report.outcome:
        match, now = live.match, live.match.situation
        outcome = Outcome(now.length, match.game, now.score, match.winner, match.ending)
        report = replace(report, outcome=outcome)
    return Review(report_id, live.names, report, live.seat_of(request.user_id), uploaded=False)


def read_review(db: Db, request: Request, report_id: int) -> Review:
    if review := find_review(db, request, report_id):
        return review
    raise RefusedError(CoachRefusal.REPORT_GONE)
