"""Turning a report into rows for the store, and loading one for a reader."""

from hashlib import sha256

from msgspec import Struct, json
from msgspec.structs import replace

from bot.coach.kinds import kind_of
from bot.coach.refused import CoachRefusal
from bot.coach.report import Mistake, Report, entries_of
from bot.formats import MatchRecord
from bot.matches import RefusedError, Request, lookup
from bot.model import LiveMatch
from bot.rules import Seat
from bot.store import Db, performance_rows, report_rows, to_json
from bot.store.report_rows import Contents, MistakeRow, Names

_MISTAKE = json.Decoder(Mistake)


class Review(Struct, frozen=True):
    """A report as one reader sees it."""

    id: int
    source: LiveMatch | Names  # the match if it was played here, or the names in an uploaded file
    report: Report
    own_seat: Seat | None

    @property
    def uploaded(self) -> bool:
        return not isinstance(self.source, LiveMatch)

    @property
    def can_be_claimed(self) -> bool:
        """Whether this is an upload that could add something to the reader's progress."""
        has_decisions = any(player.performance.decisions for player in self.report.players)
        return self.uploaded and (has_decisions or self.own_seat is not None)

    def mistakes_of(self, seat: Seat) -> list[Mistake]:
        return [mistake for mistake in self.report.mistakes if mistake.seat == seat]


def contents_of(record: MatchRecord, report: Report) -> Contents:
    """Encode a report for the store, with a digest by which the same match is known again."""
    boards = [entry.situation.position for entry in entries_of(record) if not entry.flaw]
    return Contents(
        sha256(json.encode(boards)).hexdigest()[:16],
        to_json(replace(report, mistakes=[])),
        [MistakeRow(m.seat, kind_of(m.situation), m.loss, to_json(m)) for m in report.mistakes],
    )


def find_review(db: Db, request: Request, report_id: int) -> Review | None:
    """Load a report, if there is one. Refuses a caller who may not see it from where they are."""
    if not (stored := report_rows.load(db, report_id)):
        return None
    mistakes = list(map(_MISTAKE.decode, stored.mistakes))
    report = replace(json.decode(stored.summary, type=Report), mistakes=mistakes)
    if stored.names:
        if stored.uploader_id != request.user_id:
            raise RefusedError(CoachRefusal.NOT_THE_UPLOADER)
        seat = performance_rows.seat_in(db, report_id, request.user_id)
        return Review(report_id, stored.names, report, seat)
    live = lookup.finished_match(db, request, report_id)
    return Review(report_id, live, report, live.seat_of(request.user_id))


def read_review(db: Db, request: Request, report_id: int) -> Review:
    """Load a report as `find_review` does, and refuse if there is none."""
    if review := find_review(db, request, report_id):
        return review
    raise RefusedError(CoachRefusal.REPORT_GONE)
