"""The engine's advice and reports, and the rule that keeps them out of rated play."""

import asyncio
from collections.abc import Callable

from msgspec import Struct, json

from bot.engine import Engine, Report, Verdict, build_report
from bot.formats import Entry, MatchRecord
from bot.matches import RefusedError, Request, Service, match_log
from bot.model import LiveMatch
from bot.rules import START, Position, legal_plays
from bot.rules.actions import Decision
from bot.store import match_rows, report_rows, to_json

Progress = Callable[[int, int], None]


class Review(Struct, frozen=True):
    """A report, with the names that go with its seats."""

    names: tuple[str, str]
    report: Report


class Coach:
    def __init__(self, service: Service, engine: Engine) -> None:
        self._service, self._database = service, service.database
        self.engine = engine

    async def permit(self, user_id: int, position: Position) -> list[LiveMatch]:
        """Refuse help with checkers that stand so in a rated match of the user's, in any server.

        Returns their unrated matches against people that stand so, where help is to be announced.
        """
        asked = {position, position.flipped()}
        playing = await self._database.read(match_rows.open_for, user_id)
        same = [live for live in playing if not asked.isdisjoint(_in_question(live))]
        if any(live.terms.rated for live in same):
            raise RefusedError(
                "That position is on the board in a rated match of yours, so I cannot help with it"
                " until the match has moved on."
            )
        return [live for live in same if live.computer is None]

    async def stored_review(self, live: LiveMatch) -> Review | None:
        stored = await self._database.read(report_rows.of_match, live.id)
        return Review(live.names, json.decode(stored, type=Report)) if stored else None

    async def review(self, live: LiveMatch, user_id: int, progress: Progress) -> Review:
        """Report on a finished match, judging whatever the background has not."""
        record, entries, verdicts = await self._gather(live)
        if missing := [step for step in entries if step not in verdicts]:
            unjudged = [entries[step] for step in missing]
            judged = await self.engine.judge_all(unjudged, user=user_id, progress=progress)
            verdicts.update(zip(missing, judged, strict=True))
        return await self._save(live, record, [verdicts[step] for step in entries])

    async def finish_report(self, live: LiveMatch) -> None:
        """Save a finished match's report, if every decision has been judged."""
        record, entries, verdicts = await self._gather(live)
        if entries and entries.keys() <= verdicts.keys():
            await self._save(live, record, [verdicts[step] for step in entries])

    async def review_file(self, record: MatchRecord, user_id: int, progress: Progress) -> Review:
        # Every file has the opening, so that is guarded only where a mistake's page shows it.
        asked = {entry.situation.position for entry in _entries(record)} - {START}
        asked |= {position.flipped() for position in asked}
        for live in await self._database.read(match_rows.open_for, user_id):
            under_way = live.match.situation.position != START
            if live.terms.rated and under_way and not asked.isdisjoint(_in_question(live)):
                raise RefusedError(
                    "That file has a position that is on the board in a rated match of yours."
                    " Send it again once that match has moved on."
                )
        return await review_record(self.engine, record, user_id, progress)

    async def keep_upload(self, review: Review, request: Request) -> None:
        """Its ID is that of the request's interaction."""
        row = request.interaction_id, request.venue.guild_id, request.user_id
        now = self._service.now().unix
        await self._database.write(report_rows.save_upload, *row, now, to_json(review))

    async def upload(self, upload_id: int, user_id: int) -> Review:
        if not (stored := await self._database.read(report_rows.of_upload, upload_id, user_id)):
            raise RefusedError("That report is no longer kept. Send the file to `/analyse` again.")
        return json.decode(stored, type=Review)

    async def _gather(
        self, live: LiveMatch
    ) -> tuple[MatchRecord, dict[int, Entry], dict[int, Verdict]]:
        """The match's record, with its entries and its stored verdicts by step."""
        log = await self._database.read(match_rows.log, live.id)
        stored = await self._database.read(report_rows.verdicts, live.id)
        record = await asyncio.to_thread(match_log.record, live, log)
        steps = [line.step for line in log if isinstance(line.action, Decision)]
        verdicts = {step: json.decode(verdict, type=Verdict) for step, verdict in stored.items()}
        return record, dict(zip(steps, _entries(record), strict=True)), verdicts

    async def _save(self, live: LiveMatch, record: MatchRecord, verdicts: list[Verdict]) -> Review:
        report = await asyncio.to_thread(build_report, record, verdicts)
        await self._database.write(report_rows.save, live.id, to_json(report))
        return Review(live.names, report)


async def review_record(
    engine: Engine, record: MatchRecord, user_id: int, progress: Progress
) -> Review:
    verdicts = await engine.judge_all(_entries(record), user=user_id, progress=progress)
    return Review(record.names, await asyncio.to_thread(build_report, record, verdicts))


def _entries(record: MatchRecord) -> list[Entry]:
    return [entry for game in record.games for entry in game.entries]


def _in_question(live: LiveMatch) -> list[Position]:
    """The position, and each that the roll leads to: weighing those would rank the plays too."""
    now = live.match.situation
    plays = legal_plays(now.position, now.dice) if now.dice else []
    return [now.position, *(play.result for play in plays)]
