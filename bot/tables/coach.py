"""The engine's advice and reports, and the rule that keeps them out of rated play."""

import asyncio
from collections.abc import Callable

from msgspec import Struct, json

from bot.engine import Engine, Report, Verdict, build_report
from bot.formats import Entry, MatchRecord
from bot.rules import START, Position, legal_plays
from bot.rules.actions import Decision
from bot.store import matches, reports
from bot.store.records import Table, to_json
from bot.tables import archive
from bot.tables.errors import RefusedError
from bot.tables.room import Room

Progress = Callable[[int, int], None]


class Review(Struct, frozen=True):
    """A report, with the names that go with its seats."""

    names: tuple[str, str]
    report: Report


class Coach:
    def __init__(self, room: Room, engine: Engine) -> None:
        self._room, self._database = room, room.database
        self.engine = engine

    async def permit(self, user_id: int, position: Position) -> list[Table]:
        """Refuse help with checkers that stand so in a rated match of the user's, in any server.

        Returns their unrated matches against people that stand so, where help is to be announced.
        """
        asked = {position, position.flipped()}
        tables = await self._database.read(matches.open_for, user_id)
        same = [table for table in tables if not asked.isdisjoint(_in_question(table))]
        if any(table.terms.rated for table in same):
            raise RefusedError(
                "That position is on the board in a rated match of yours, so I cannot help with it"
                " until the match has moved on."
            )
        return [table for table in same if table.computer is None]

    async def stored_review(self, table: Table) -> Review | None:
        stored = await self._database.read(reports.of_match, table.id)
        return Review(table.names, json.decode(stored, type=Report)) if stored else None

    async def review(self, table: Table, user_id: int, progress: Progress) -> Review:
        """Report on a finished match, judging whatever the background has not."""
        record, entries, verdicts = await self._gather(table)
        if missing := [step for step in entries if step not in verdicts]:
            unjudged = [entries[step] for step in missing]
            judged = await self.engine.judge_all(unjudged, user=user_id, progress=progress)
            verdicts.update(zip(missing, judged, strict=True))
        return await self._save(table, record, [verdicts[step] for step in entries])

    async def finish_report(self, table: Table) -> None:
        """Save a finished match's report, if every decision has been judged."""
        record, entries, verdicts = await self._gather(table)
        if entries and entries.keys() <= verdicts.keys():
            await self._save(table, record, [verdicts[step] for step in entries])

    async def review_file(self, record: MatchRecord, user_id: int, progress: Progress) -> Review:
        # Every file has the opening, so that is guarded only where a mistake's page shows it.
        asked = {entry.situation.position for entry in _entries(record)} - {START}
        asked |= {position.flipped() for position in asked}
        for table in await self._database.read(matches.open_for, user_id):
            under_way = table.match.situation.position != START
            if table.terms.rated and under_way and not asked.isdisjoint(_in_question(table)):
                raise RefusedError(
                    "That file has a position that is on the board in a rated match of yours."
                    " Send it again once that match has moved on."
                )
        return await review_record(self.engine, record, user_id, progress)

    async def keep_upload(self, review: Review, guild_id: int, user_id: int) -> int:
        now = self._room.moment().unix_time
        return await self._database.write(
            reports.save_upload, guild_id, user_id, now, to_json(review)
        )

    async def upload(self, upload_id: int, user_id: int) -> Review:
        if not (stored := await self._database.read(reports.of_upload, upload_id, user_id)):
            raise RefusedError("That report is no longer kept. Send the file to `/analyse` again.")
        return json.decode(stored, type=Review)

    async def _gather(
        self, table: Table
    ) -> tuple[MatchRecord, dict[int, Entry], dict[int, Verdict]]:
        """The match's record, with its entries and its stored verdicts by step."""
        log = await self._database.read(matches.log, table.id)
        stored = await self._database.read(reports.verdicts, table.id)
        record = await asyncio.to_thread(archive.record, table, log)
        steps = [line.step for line in log if isinstance(line.action, Decision)]
        verdicts = {step: json.decode(verdict, type=Verdict) for step, verdict in stored.items()}
        return record, dict(zip(steps, _entries(record), strict=True)), verdicts

    async def _save(self, table: Table, record: MatchRecord, verdicts: list[Verdict]) -> Review:
        report = await asyncio.to_thread(build_report, record, verdicts)
        await self._database.write(reports.save, table.id, to_json(report))
        return Review(table.names, report)


async def review_record(
    engine: Engine, record: MatchRecord, user_id: int, progress: Progress
) -> Review:
    verdicts = await engine.judge_all(_entries(record), user=user_id, progress=progress)
    return Review(record.names, await asyncio.to_thread(build_report, record, verdicts))


def _entries(record: MatchRecord) -> list[Entry]:
    return [entry for game in record.games for entry in game.entries]


def _in_question(table: Table) -> list[Position]:
    """The position, and each that the roll leads to: weighing those would rank the plays too."""
    now = table.match.situation
    plays = legal_plays(now.position, now.dice) if now.dice else []
    return [now.position, *(play.result for play in plays)]
