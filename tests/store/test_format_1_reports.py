"""The reports and verdicts in a database of release 0.1.0."""

from msgspec import json

from bot.coach.coach import Coach
from bot.engine import Engine, Verdict
from bot.store import match_rows, report_rows
from tests.store.conftest import WHITE


async def test_reports_and_verdicts(service):
    coach = Coach(service, Engine())
    review = await coach.stored_review(await service.read(match_rows.by_id, 1))
    assert [player.pr for player in review.report.players] == [80.0, 117.3]
    assert (await coach.upload(1, WHITE)).report.illegal == [(1, 2)]
    stored = [await service.read(report_rows.verdicts, match_id) for match_id in (2, 3)]
    assert len([json.decode(v, type=Verdict) for each in stored for v in each.values()]) == 9
