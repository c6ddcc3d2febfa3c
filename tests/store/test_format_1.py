"""A database of release 0.1.0 opens whole. These tests may change their calls, not their facts."""

from functools import reduce

import pytest

from bot.chat.delivery import turns
from bot.chat.messages.matches.final_message import record_message
from bot.chat.messages.matches.turn_message import turn_message
from bot.language import ENGLISH
from bot.matches import Request, answering, intents, lookup, match_log, playing
from bot.model import DAY, Preferences, Terms, TimeControl
from bot.rules import Match, Win
from bot.rules.actions import Accept, Offer, Take
from bot.store import challenge_rows, match_rows, settings_rows
from tests.simulated import names
from tests.store.conftest import BLACK, SERVER, WHITE


@pytest.mark.parametrize(("match_id", "steps"), [(1, 208), (2, 11), (3, 8), (4, 1)])
async def test_each_match_replays_verifies_and_can_be_shown(service, match_id, steps):
    live = await service.read(match_rows.by_id, match_id)
    log = [line.action for line in await service.read(match_rows.log, match_id)]
    assert len(log) == live.step == steps
    assert reduce(Match.after, log, Match.to(live.terms.length)) == live.match
    assert {throw.fair for throw in await service.read(match_log.check_dice, live)} == {True}
    if live.match.over:
        assert record_message(ENGLISH, live, live.players[0]).rows
    else:
        update = await service.read(lookup.with_outbox, live)
        assert turn_message(ENGLISH, update, turns.newest(update.outbox), service.now()).rows


async def test_settings(service):
    chosen = await service.read(settings_rows.of_player, BLACK)
    assert chosen == Preferences("midnight", home_left=True)
    assert (await service.read(settings_rows.of_server, SERVER)).threads


async def test_what_was_open_plays_on(service):
    doubled, offered = [await service.read(match_rows.by_id, number) for number in (2, 3)]
    assert doubled.terms == Terms(7, time=TimeControl(3 * DAY), thread=True)
    taker = doubled.players[doubled.match.awaited]
    asked = Request(taker.user_id, taker.name, doubled.venue, 11)
    taken = await service.run(playing.act, asked, intents.plain(Take))
    assert taken.live.match.situation.cube.value == 2

    assert offered.match.offer == Offer(1, Win.GAMMON)
    asked = Request(WHITE, "White", offered.venue, 12)
    accepted = await service.run(playing.act, asked, intents.plain(Accept))
    assert accepted.live.match.situation.score == (2, 0)

    waiting = await service.read(challenge_rows.by_id, 5)
    asked = Request(WHITE, "White", waiting.venue, 13)
    live = (await service.run(answering.accept, asked, 5, None)).live
    assert (names(live), live.terms.length) == (("Watcher", "White"), 5)
