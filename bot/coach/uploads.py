"""Reports on match files from elsewhere."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable

from bot.coach.advice import Acknowledge
from bot.coach.guard import Guard, guard_for
from bot.coach.match_reports import Counter
from bot.coach.refused import CoachRefusal
from bot.coach.report import build_report, entries_of
from bot.coach.review import Review, contents_of, read_review
from bot.engine import Engine, EngineMissingError, Verdict
from bot.formats import Entry, MatchRecord, read_file
from bot.matches import RefusedError, Request, Service
from bot.matches.admission import Admission
from bot.rules import Seat, Situation
from bot.store import Db, performance_rows, report_rows
from bot.store.report_rows import Upload


class Uploads:
    """Analyses the match files that players send, and keeps their reports."""

    def __init__(self, service: Service, engine: Engine) -> None:
        self._service, self._database, self._engine = service, service.database, engine
        # Files are read one at a time, and then share the engine, so a long one holds nobody up.
        self._admission = Admission("upload", running=1, waiting=15)
        self._under_way: set[int] = set()  # the IDs of their reports

    async def analyse(
        self,
        request: Request,
        download: Callable[[], Awaitable[bytes]],
        acknowledge: Acknowledge,
        counter: Counter,
    ) -> Review | Situation:
        """Analyse a file and keep its report, under the ID of the request's interaction.

        A file of one position gives that position, unjudged, and nothing is kept.
        """
        if not self._engine.available:
            raise EngineMissingError
        report_id, user_id = request.interaction_id, request.user_id
        with self._admission.admit(user_id) as turn:
            await acknowledge()
            # An erasure cancels this only after its own commit. The row is written first and then
            # only updated, so a report that ends between the two cannot bring the user back.
            row = report_id, request.venue.guild_id, user_id, self._service.now().unix
            self._under_way.add(report_id)
            try:
                await self._database.write_unsynced(report_rows.begin_upload, *row)
                data = await download()
                async with turn:
                    record = await asyncio.to_thread(read_file, data)
                if isinstance(record, Situation):
                    await self._database.write_unsynced(report_rows.drop_unfinished, report_id)
                    return record
                verdicts = await self._judge(request, record, counter)
                report = await asyncio.to_thread(build_report, record, verdicts)
                contents = await asyncio.to_thread(contents_of, record, report)
                await self._database.write(report_rows.fill, report_id, contents, record.names)
            except Exception, asyncio.CancelledError:
                await self._database.write_unsynced(report_rows.drop_unfinished, report_id)
                raise
            finally:
                self._under_way.discard(report_id)
        return await self._service.read(read_review, request, report_id)

    async def drop_lost(self) -> AsyncIterator[tuple[int, float]]:
        """Delete the empty reports that a crash left, and yield each one's sender and time."""
        for report_id, user_id, sent_at in await self._service.read(report_rows.unfinished):
            if report_id in self._under_way:
                continue
            if await self._database.write(report_rows.drop_unfinished, report_id):
                yield user_id, sent_at

    async def kept(self, user_id: int, limit: int) -> list[Upload]:
        """List the reports that are kept on a user's uploads, newest first."""
        return await self._service.read(report_rows.uploads_of, user_id, limit)

    async def claim(self, request: Request, report_id: int, seat: Seat | None) -> Review:
        """Count this side in the uploader's progress or, with None, neither."""
        return await self._database.write(_claim, request, report_id, seat)

    async def _judge(
        self, request: Request, record: MatchRecord, counter: Counter
    ) -> list[Verdict | None]:
        entries = entries_of(record)
        guard = await self._service.read(guard_for, request, self._service.now().unix)
        wanted = await asyncio.to_thread(_to_judge, entries, guard)
        verdicts = await self._engine.judge_all(
            list(wanted.values()), user=request.user_id, progress=counter
        )
        by_index = dict(zip(wanted, verdicts, strict=True))
        return [by_index.get(index) for index in range(len(entries))]


def _to_judge(entries: list[Entry], guard: Guard) -> dict[int, Entry]:
    """Pick, by index, the entries that are recorded in full and that the guard does not hide.

    Hiding only their pages would not be enough: a player could put a play from their rated match
    in a file, and read from the count of errors whether it is a good one.
    """
    return {
        index: entry
        for index, entry in enumerate(entries)
        if entry.flaw != "unrecorded" and not guard.why_hidden(entry.situation.position)
    }


def _claim(db: Db, request: Request, report_id: int, seat: Seat | None) -> Review:
    review = read_review(db, request, report_id)
    if not review.uploaded:
        raise RefusedError(CoachRefusal.PLAYED_HERE)
    performance_rows.remove(db, report_id)
    if seat is not None:
        report_rows.move(db, report_id, request.venue.guild_id)  # it counts where it is claimed
        if performance_rows.counts_already(db, report_id):
            raise RefusedError(CoachRefusal.ALREADY_COUNTED)
        performance_rows.add(db, report_id, seat, review.report.players[seat].performance)
    return read_review(db, request, report_id)
