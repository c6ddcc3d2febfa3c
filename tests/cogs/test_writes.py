"""How often the commonest actions write to the database, as each write can wait for the disk."""

from contextlib import contextmanager
from unittest.mock import patch

from bot.store import tournament_rows
from bot.store.connection import Writer
from tests.tournaments.cup import Cup


@contextmanager
def calls(owner, name):
    with patch.object(owner, name, autospec=True, side_effect=getattr(owner, name)) as spy:
        yield spy


async def test_a_move_takes_two_transactions(club):
    await club.start((3, 1), (6, 5), (4, 2), cube=False)
    await club.white.slash(club.channel, "move", play="8/5 6/5")
    await club.black.slash(club.channel, "move", play="24/13")
    with calls(Writer, "write") as writes:  # this one also tidies the two turns before it
        await club.white.slash(club.channel, "move", play="8/4 6/4")
    assert writes.call_count == 2


async def test_a_result_that_opens_the_next_match_takes_five_transactions(club):
    cup = await Cup.start(club, 3)
    _, bo, cy = cup.players
    await cup.ready(bo, cy)
    thread = cup.thread(bo)
    await club.arrange(({1: 1, 3: 1}, {6: 3}), thread, dice=(6, 5))
    with calls(Writer, "write") as writes, calls(tournament_rows, "save") as snapshots:
        await bo.slash(thread, "move", play="3/off 1/off")
        await cup.wait(15)
    assert cup.said("Bo is through", thread) == 1
    assert cup.thread(bo).name == "Ann vs Bo · Final"
    assert (writes.call_count, snapshots.call_count) == (5, 3)
