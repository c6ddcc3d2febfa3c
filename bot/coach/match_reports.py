"""Reports on the matches played here."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from msgspec import json

from bot.coach.advice import Acknowledge
from bot.coach.report import Help, Report, build_report, entries_of
from bot.coach.review import Review, contents_of, find_review, read_review
from bot.coach.skill import skill_losses
from bot.engine import Engine, EngineMissingError, Verdict
from bot.formats import Entry, MatchRecord
from bot.matches import Request, Service, lookup, match_log
from bot.matches.admission import Admission
from bot.model.performance import Losses
from bot.rules.actions import Decision, Opening
from bot.store import Db, match_rows, performance_rows, report_rows, skill_rows, verdict_rows
from bot.store.match_rows import LogLine
from bot.store.report_rows import Contents

Counter = Callable[[int, int], None]  # told how many entries have been judged, and of how many


class _Gathered(NamedTuple):
    """A finished match's record, with the verdicts that it has so far."""

    record: MatchRecord
    entries: dict[int, Entry]  # by step, as the verdicts are
    verdicts: dict[int, Verdict]
    helped: set[Help]

    @property
    def unjudged(self) -> dict[int, Entry]:
        return {step: entry for step, entry in self.entries.items() if step not in self.verdicts}


class MatchReports:
    """Makes each finished match's report, from the verdicts that were saved as it was played."""

    def __init__(self, service: Service, engine: Engine) -> None:
        self._service, self._engine = service, engine
        self._admission = Admission("report", running=16, waiting=0)  # the engine shares them out

    async def open(
        self, request: Request, match_id: int, acknowledge: Acknowledge, counter: Counter
    ) -> Review:
        """Load a finished match's report. If it has none yet, judge the rest of it first."""
        await self._service.read(lookup.finished_match, request, match_id)
        if review := await self._service.read(find_review, request, match_id):
            return review
        if not self._engine.available:
            raise EngineMissingError
        with self._admission.admit(request.user_id):
            await acknowledge()
            await self.analyse(match_id, request.user_id, counter)
        return await self._service.read(read_review, request, match_id)

    async def analyse(
        self, match_id: int, user_id: int = 0, counter: Counter | None = None
    ) -> None:
        """Judge the rest of a finished match now, for a user who waits, and save its report."""
        if gathered := await self._gather(match_id):
            unjudged = gathered.unjudged
            entries = list(unjudged.values())
            verdicts = await self._engine.judge_all(entries, user=user_id, progress=counter)
            gathered.verdicts.update(zip(unjudged, verdicts, strict=True))
            await self._save(match_id, gathered)

    async def finish(self, match_id: int) -> dict[int, Entry]:
        """Save a finished match's report if it can be made. If not, return what is unjudged."""
        if not (gathered := await self._gather(match_id)):
            return {}
        if not (unjudged := gathered.unjudged):
            await self._save(match_id, gathered)
        return unjudged

    async def _gather(self, match_id: int) -> _Gathered | None:
        """Load a match's record and its verdicts so far, or None if it has been erased."""
        read = self._service.read
        if not (live := await read(match_rows.by_id, match_id)):
            return None
        log, marks = await read(match_rows.log, match_id), await read(verdict_rows.helped, match_id)
        stored = await read(verdict_rows.of_match, match_id)
        record = await asyncio.to_thread(match_log.record, live, log)
        steps = [line.step for line in log if isinstance(line.action, Decision)]
        return _Gathered(
            record,
            dict(zip(steps, entries_of(record), strict=True)),
            {step: json.decode(verdict, type=Verdict) for step, verdict in stored.items()},
            _helped(log, marks),
        )

    async def _save(self, match_id: int, gathered: _Gathered) -> None:
        def build() -> tuple[Report, Contents, list[Losses]]:
            verdicts = [gathered.verdicts[step] for step in gathered.entries]
            report = build_report(gathered.record, verdicts, gathered.helped)
            skill = skill_losses(list(gathered.entries.values()), verdicts)
            return report, contents_of(gathered.record, report), skill

        # After a power cut the match would still await analysis, so there is no need to sync.
        await self._service.database.write_unsynced(
            _store, match_id, *await asyncio.to_thread(build)
        )


def _store(db: Db, match_id: int, report: Report, contents: Contents, skill: list[Losses]) -> None:
    """Save a report and its players' figures, unless the match is erased or already analysed."""
    if not verdict_rows.close(db, match_id):
        return
    # A match that is analysed again for Skill keeps its report, because drills refer to it.
    if not report_rows.is_whole(db, match_id):
        report_rows.save_of_match(db, match_id, contents)
        for seat, player in enumerate(report.players):
            if player.overall.decisions or player.helped:
                performance_rows.add(db, match_id, seat, player.performance)
    skill_rows.record(db, match_id, skill)


def _helped(log: list[LogLine], marks: dict[int, bool]) -> set[Help]:
    """Find the decisions that were made with help, given the steps at which help was given.

    Help counts for the next decision, unless the game ends before there is one.
    """
    helped: set[Help] = set()
    pending: set[bool] = set()
    decisions = 0
    for step, action, _ in log:
        if isinstance(action, Decision):
            helped |= {Help(decisions, cube) for cube in pending}
            decisions += 1
        if isinstance(action, Decision | Opening):
            pending.clear()
        if step in marks:
            pending.add(marks[step])
    return helped
