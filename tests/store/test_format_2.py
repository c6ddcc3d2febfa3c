"""A database of release 0.2.0 opens whole. These tests may change their calls, not their facts."""

from functools import reduce

import pytest

from bot.chat.messages.coach.report_message import report_message
from bot.chat.tournaments.overview import overview_message
from bot.club import standings
from bot.coach import drills, puzzles
from bot.coach.match_reports import MatchReports
from bot.coach.progress import progress_of
from bot.coach.review import read_review
from bot.engine import Verdict
from bot.language import ENGLISH
from bot.matches import Request, match_log
from bot.model import Preferences, Venue
from bot.model.tournament import Format, Outcome, Status
from bot.rules import Match, Ruleset
from bot.store import match_rows, standing_rows, tournament_rows, verdict_rows
from bot.tournaments import entering

pytestmark = pytest.mark.parametrize("service", [2], indirect=True)

SERVER, WHITE, BLACK, ANN = (1456074443980800000 + n for n in (32, 36, 37, 39))
ASKED = Request(WHITE, "White", Venue(SERVER, 1), 1)


async def each_of(service, table, load):
    ids = await service.read(lambda db: db.execute(f"SELECT id FROM {table} ORDER BY 1").fetchall())
    return [await service.read(load, key) for (key,) in ids]


async def test_each_match_replays_and_verifies(service):
    matches = await each_of(service, "matches", match_rows.by_id)
    assert [live.step for live in matches] == [7, 7, 54, 4, 11]
    assert matches[-1].terms.rules == Ruleset(cube=False, variant="nackgammon")
    for live in matches:
        log = [line.action for line in await service.read(match_rows.log, live.id)]
        assert reduce(Match.after, log, Match.to(live.terms.length, live.terms.rules)) == live.match
        assert {throw.fair for throw in await service.read(match_log.check_dice, live)} == {True}


async def test_the_tournament_under_way_goes_on(service):
    over, running = await each_of(service, "tournaments", tournament_rows.by_id)
    assert (over.status, over.players[over.champion].name) == (Status.FINISHED, "Ann")
    assert (running.status, running.crosstable.format) == (Status.RUNNING, Format.SWISS)
    assert overview_message(ENGLISH, running, service.now()).attachment
    (key,) = (appointment.key for appointment in running.appointments)
    await service.run(entering.withdraw, Request(ANN, "Ann", running.venue, 1), running.id, True)
    decided = (await service.read(tournament_rows.by_id, running.id)).crosstable.pairing(key)
    assert (decided.outcome, running.players[decided.winner].name) == (Outcome.PLAYED, "Bo")


async def test_standings_titles_and_exclusions(service):
    ann, white = [await service.read(standings.stats, SERVER, user, 0) for user in (ANN, WHITE)]
    assert [name for name, *_ in ann.titles.tournaments] == ["Autumn Cup"]
    assert (white.standing.wins, white.standing.losses) == (1, 0)
    assert await service.read(standing_rows.is_excluded, SERVER, BLACK)


class FlawlessPlay:
    """An engine that finds every entry to be the best play, at once."""

    async def judge_all(self, entries, **_):
        return [Verdict(0.5, play_loss=0.0)] * len(entries)


async def test_skill_is_worked_out_again_and_reports_and_drills_stay_as_they_were(service):
    def kept(db):
        tables = "reports", "mistakes", "drills"
        return [db.execute(f"SELECT * FROM {table}").fetchall() for table in tables]

    before, old = await service.read(kept), await service.read(standing_rows.get, SERVER, WHITE)
    assert (old.pr, old.decisions) == (74.2, 22)
    for _ in range(3):  # the rated matches that had a report
        match_id = await service.read(verdict_rows.next_to_analyse, [])
        await MatchReports(service, FlawlessPlay()).analyse(match_id)
    assert 0 < (await service.read(standing_rows.get, SERVER, WHITE)).decisions < 22
    assert await service.read(kept) == before


async def test_reports_progress_and_practice(service):
    reviews = await each_of(service, "reports", lambda db, key: read_review(db, ASKED, key))
    assert sum(len(review.report.mistakes) for review in reviews) == 30
    assert all(report_message(ENGLISH, review, Preferences()).text for review in reviews)
    assert (await service.read(progress_of, SERVER, WHITE)).matches == 2
    assert isinstance(await drills.next_drill(service, ASKED), drills.Drill)
    both = await each_of(service, "puzzles", puzzles.by_id)
    solved = {each.put_by: (await service.read(puzzles.results, each)).solved for each in both}
    assert solved == {"White": 1, None: 0}
