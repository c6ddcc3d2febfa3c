"""On a short clock, a match begins only when both of its players are there."""

import pytest

from bot.model import DAY, HOUR, MINUTE
from tests import words
from tests.simulated import labels, names, refusal

TURN = 5 * MINUTE


async def old_challenge(club, age=7 * HOUR, time=TURN, **options):
    posted = (await club.white.slash(club.channel, "challenge", time=time, **options)).response
    await club.env.advance_time(age)
    return posted


@pytest.mark.parametrize(("time", "age"), [(HOUR, HOUR - 1), (DAY, DAY - 1)])
async def test_one_tap_begins_it_within_a_turns_time(club, time, age):
    posted = await old_challenge(club, age, time, opponent=club.black)
    assert ("both players tap" in posted.content) == (time < DAY)
    await club.black.click(posted, label="Accept")
    assert names(await club.live()) == ("White", "Black")


async def test_a_late_accept_asks_the_other_player_until_both_are_there(club):
    posted = await old_challenge(club, opponent=club.black, length=3)
    await club.black.slash(club.channel, "accept")
    assert not await club.live()
    assert "Black has accepted. Are you still there" in words.text(club.last())
    assert club.pinged() == [club.white.id]
    assert not labels(club.message(posted))
    asking = club.last()
    assert "your own" in refusal(await club.black.click(asking, label="Accept"))
    assert "is for" in refusal(await club.watcher.click(asking, label="Accept"))

    await club.restart(down_for=TURN + 1)
    await club.white.click(asking, label="Accept")
    assert not await club.live()
    assert club.pinged() == [club.black.id]
    await club.black.click(club.last(), label="Accept")
    live = await club.live()
    assert (live.terms.length, live.terms.time.turn, live.terms.rated) == (3, TURN, True)
    assert not any("Accept" in labels(message) for message in club.channel.history())


async def test_a_late_accept_does_not_take_an_open_challenge_from_others(club):
    posted = await old_challenge(club)
    await club.black.click(posted, label="Accept")
    from_black = club.last()
    assert "accepted already" in refusal(await club.black.click(posted, label="Accept"))
    await club.watcher.click(posted, label="Accept")
    assert club.pinged() == [club.white.id]
    await club.white.click(from_black, label="Accept")
    assert names(await club.live()) == ("Black", "White")
    assert not labels(club.message(posted))


async def test_a_late_accept_leaves_the_challengers_other_challenge_open(club):
    to_anyone = await old_challenge(club, 0, DAY, thread=True)
    await club.black.click(await old_challenge(club, opponent=club.black), label="Accept")
    await club.white.click(club.last(), label="Accept")
    assert await club.live()
    assert "Accept" in labels(club.message(to_anyone))


async def test_a_late_accept_opens_no_thread_until_the_match_begins(club):
    posted = await old_challenge(club, opponent=club.black)
    await club.start(players=(club.watcher, club.black))
    busy = await club.black.click(posted, label="Accept")
    assert labels(club.message(posted))
    await club.black.click(busy.response, label="Play in a thread")
    assert not club.channel.threads
    await club.white.slash(club.channel, "accept")
    assert names(await club.live(club.channel.threads[0])) == ("Black", "White")


async def test_a_late_rematch_asks_whoever_asked_first(club):
    await club.win(club.white, club.black, time=TURN)
    ended = club.last()
    await club.black.click(ended, label="Rematch")
    await club.env.advance_time(TURN + 1)
    await club.white.click(ended, label="Rematch")
    assert not await club.live()
    assert club.pinged() == [club.black.id]
    await club.black.click(ended, label="Rematch")
    assert await club.live()
