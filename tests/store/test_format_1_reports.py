"""The reports and verdicts in a database of release 0.1.0."""

import sqlite3
from contextlib import closing

import pytest
from msgspec import json

from bot.chat.messages.coach.explanations import choice_name
from bot.chat.messages.coach.mistake_message import mistake_message
from bot.chat.messages.coach.report_message import report_message
from bot.coach.coach import Coach
from bot.coach.guard import Guard
from bot.coach.kinds import Kind, kind_of
from bot.coach.progress import progress_of
from bot.coach.report import Mistake, Outcome
from bot.coach.review import read_review
from bot.engine import Engine, Verdict
from bot.language import ENGLISH
from bot.matches import Request
from bot.model import Preferences, Venue
from bot.rules import Ending, Situation
from bot.store import verdict_rows
from tests.coach_words import result, tells
from tests.samples import DATA
from tests.store.conftest import SERVER, WHITE

ASKED = Request(WHITE, "White", Venue(SERVER, 1), 1)


def released(sql):
    with closing(sqlite3.connect(f"{(DATA / 'format-1.db').as_uri()}?immutable=1", uri=True)) as db:
        return json.decode(db.execute(sql).fetchone()[0])


@pytest.mark.parametrize("uploaded", [False, True])
async def test_a_report_opens_whole(service, uploaded):
    coach = Coach(service, Engine())
    if uploaded:
        was = released("SELECT report FROM uploads")["report"]
        (upload,) = await coach.uploads.kept(WHITE, 25)
        assert upload.names == ("Left", "Right")
    else:
        was = released("SELECT report FROM reports WHERE match_id = 1")
    review = await service.read(read_review, ASKED, upload.id if uploaded else 1)
    report = review.report

    assert [
        (round(now.overall.pr, 1), now.overall.decisions, now.luck, now.errors, now.blunders)
        for now in report.players
    ] == [(p["pr"], p["decisions"], p["luck"], p["errors"], p["blunders"]) for p in was["players"]]
    assert (report.chances, report.game_starts) == (was["chances"], was["game_starts"])
    assert list(map(list, report.illegal)) == was["illegal"]
    for now, old in zip(report.mistakes, was["mistakes"], strict=True):
        assert (choice_name(ENGLISH, now.made), choice_name(ENGLISH, now.best)) == (
            old["made"],
            old["best"],
        )
        assert all(getattr(now, name) == old[name] for name in ("seat", "game", "move", "loss"))
        assert now.situation == json.decode(json.encode(old["situation"]), type=Situation)

    left_out = sum(p["errors"] + p["blunders"] for p in was["players"]) - len(was["mistakes"])
    assert bool(left_out) != uploaded
    summary = report_message(ENGLISH, review, Preferences())
    assert tells(summary.text, "earlier release") == bool(left_out)
    guard = Guard([])
    for seat in (0, 1):
        for place, shown in enumerate(review.mistakes_of(seat)):
            page = mistake_message(
                ENGLISH, review, seat, place, guard, Preferences(), in_server=True
            )
            assert choice_name(ENGLISH, shown.best) in page.text


async def test_a_match_played_here_has_its_outcome(service):
    review = await service.read(read_review, ASKED, 1)
    assert review.report.outcome == Outcome(3, 1, (4, 0), 0, Ending.BORNE_OFF)
    summary = report_message(ENGLISH, review, Preferences())
    assert result(summary.text) == "White beat Black 4-0 in a match to 3, over 1 game."


async def test_an_upload_gives_no_result_and_cannot_count_in_progress(service):
    (upload,) = await Coach(service, Engine()).uploads.kept(WHITE, 25)
    review = await service.read(read_review, ASKED, upload.id)
    summary = report_message(ENGLISH, review, Preferences())
    assert result(summary.text).endswith("Left: 1 decision, too few for a PR")
    (mistake_buttons,) = summary.rows
    assert all(each.label.startswith("Mistakes by") for each in mistake_buttons)


async def test_every_mistake_has_a_kind_that_suits_its_decision(service):
    sql = "SELECT kind, mistake FROM mistakes"
    for kind, stored in await service.read(lambda db: db.execute(sql).fetchall()):
        situation = json.decode(stored, type=Mistake).situation
        assert Kind(kind) == (Kind.MIDDLE_GAME if situation.dice else kind_of(situation))


async def test_no_english_is_left(service):
    sql = "SELECT summary FROM reports UNION ALL SELECT mistake FROM mistakes"
    rows = await service.read(lambda db: db.execute(sql).fetchall())
    assert len(rows) > 10
    assert all(stored == stored.lower() and "/" not in stored for (stored,) in rows)


async def test_only_verdicts_that_need_no_explanation_are_kept(service):
    stored = [await service.read(verdict_rows.of_match, match_id) for match_id in (2, 3)]
    kept = [json.decode(verdict, type=Verdict) for each in stored for verdict in each.values()]
    assert kept
    assert all((verdict.play_loss or 0) < 0.02 for verdict in kept)


class FaultFinder:
    """An engine that finds an error in every entry, at once."""

    async def judge_all(self, entries, **_):
        return [Verdict(0.5, cube_loss=0.05)] * len(entries)


async def test_an_old_match_is_analysed_again_for_all_its_mistakes(service):
    waiting = []
    while match_id := await service.read(verdict_rows.next_to_analyse, waiting):
        waiting.append(match_id)
    assert 1 in waiting
    await Coach(service, FaultFinder()).reports.analyse(1)
    report = (await service.read(read_review, ASKED, 1)).report
    assert len(report.mistakes) == sum(p.errors + p.blunders for p in report.players) > 16
    assert (await service.read(progress_of, SERVER, WHITE)).matches == 1
