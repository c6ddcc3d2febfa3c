"""A database of format 3 opens whole and plays on. write_format_3.py made it."""

import sqlite3
from contextlib import closing

import pytest

from bot.model import HOUR, MINUTE
from bot.model.player import fingerprint
from bot.model.tournament import Status
from bot.store import schema
from tests import words
from tests.samples import DATA
from tests.simulated import names
from tests.store.saved_club import SavedClub
from tests.tournaments.cup import Cup

FIXTURE = DATA / "format-3.db"


@pytest.fixture
async def saved(club):
    restored = await SavedClub.restore(club, FIXTURE)
    await club.env.advance_time(MINUTE)  # what failed is tried again
    return restored


def test_the_fixture_has_the_schema_that_the_migrations_make():
    sql = "SELECT name, sql FROM sqlite_master"
    with closing(sqlite3.connect(":memory:")) as db:
        db.create_function("fingerprint", 2, fingerprint)
        db.executescript(";".join(schema.MIGRATIONS[:3]))
        fresh = dict(db.execute(sql))
    with closing(sqlite3.connect(f"{FIXTURE.as_uri()}?immutable=1", uri=True)) as db:
        assert dict(db.execute(sql)) == fresh, (
            "Format 3 has changed. If it is unreleased, run `python -m tests.store.write_format_3`."
            " Otherwise the change needs a new format."
        )


async def test_matches_and_a_challenge_go_on(club, saved):
    shown, unshown, asked = (saved.channels[name] for name in ("shown", "unshown", "asked"))
    assert [words.plays(each) for each in saved.new_messages(unshown)] == [["8/5 6/5"]]
    assert saved.new_messages(shown) == saved.new_messages(asked) == []
    await club.black.click(club.last(unshown), label="Roll")
    assert (await club.live(unshown)).match.situation.dice
    assert words.plays(await club.white.slash(shown, "move", play="8/5 6/5")) == ["8/5 6/5"]
    await club.black.click(club.last(asked), label="Accept")
    assert names(await club.live(asked)) == ("White", "Black")


async def test_the_tournament_goes_on_to_its_end_with_the_reserves_as_they_were(club, saved):
    cup = Cup(club, [saved.members[name] for name in ("Ann", "Bo", "Cy", "Di")])
    ann, bo, cy, di = cup.players
    assert cup.said("has extended") == 1
    live = await club.live(cup.thread(ann))
    time = live.terms.time
    extended, used = time.reserve + HOUR / 2, HOUR - time.turn
    assert live.clock.reserves == pytest.approx((extended - used, extended), abs=1)

    await cup.ready(cy)
    await cup.beat(bo, cy)
    await cup.wait(time.turn + extended)  # Di runs out
    await cup.beat(ann, bo)
    over = await cup.stored()
    assert (over.status, over.players[over.champion].name) == (Status.FINISHED, "Ann")
    assert cup.said(f"{ann.name} beat {di.name}") == 1
