"""A tournament match that has begun runs on its own clock, and on nothing else."""

from unittest.mock import AsyncMock

import discord
import pytest

from bot.matches import clock
from bot.model import DAY, HOUR, MINUTE, TimeControl
from bot.rules import legal_plays
from bot.rules.match import Ending
from bot.store.backup import back_up
from tests import words
from tests.simulated import names, refusal
from tests.tournaments.cup import Cup


async def begun(club, **terms):
    """A semi-final in which Bo is to move, and its thread."""
    cup = await Cup.start(club, 3, **terms)
    club.script.append((3, 1))
    await cup.ready(*cup.players[1:])
    return cup, cup.threads[0]


async def take_turn(club, thread, after):
    """The player to act waits this long, and then plays."""
    await club.env.advance_time(after)
    player, seat = await club.to_act(thread), (await club.live(thread)).match.situation.to_act
    while (now := (await club.live(thread)).match.situation).to_act == seat:
        if now.dice:
            await player.slash(thread, "move", play=str(legal_plays(now.position, now.dice)[0]))
        else:
            await player.slash(thread, "roll")


async def test_players_who_keep_to_their_turn_time_are_never_cut_off(club):
    cup, thread = await begun(club, round_time=None, length=7)
    await club.arrange(channel=thread, score=(6, 0))
    for _ in range(10):  # ten days, where the time to tap Ready is a week
        await take_turn(club, thread, 13 * HOUR)
        await take_turn(club, thread, 11 * HOUR)
    assert await club.live(thread)
    assert not cup.said("deadline is near", thread)


@pytest.mark.parametrize(("round_time", "limit"), [(None, DAY), (3 * HOUR, 46 * MINUTE)])
async def test_running_out_loses_with_no_claim_and_tells_both(club, round_time, limit):
    cup, thread = await begun(club, round_time=round_time)
    _, bo, cy = cup.players
    await cup.wait(limit - MINUTE)
    assert words.says(club.last(thread), "reminder")
    await cup.wait(2 * MINUTE)
    (live,) = await club.played()
    assert (names(live)[live.match.winner], live.match.ending) == ("Cy", Ending.OUT_OF_TIME)
    sent = (request.json for request in club.env.http_requests if request.method == "POST")
    (result,) = (each for each in sent if "wins the" in str(each.get("content")))
    assert {int(user) for user in result["allowed_mentions"]["users"]} == {bo.id, cy.id}
    assert cup.thread(cy).name == "Ann vs Cy · Final"


async def test_a_reserve_runs_only_after_the_turns_own_time_and_is_shown_on_every_turn(club):
    _, thread = await begun(club, round_time=DAY)
    full = "7 minutes, your reserve runs. Bo has 6 hours 38 minutes, and Cy 6 hours 38 minutes"
    assert full in words.text(club.last(thread))
    await take_turn(club, thread, 7 * MINUTE - 1)
    assert full in words.text(club.last(thread))
    await take_turn(club, thread, 67 * MINUTE)
    assert "Bo has 6 hours 38 minutes, and Cy 5 hours 38 minutes" in words.text(club.last(thread))


async def test_the_sign_up_says_what_a_round_time_leaves_for_an_average_turn(club):
    cup = await Cup.open(club, 3, round_time=7 * DAY, length=7)
    assert "about 48 minutes for an average turn" in words.text(cup.overview)


async def test_a_round_too_short_for_its_matches_is_refused(club):
    asked = {"name": "Blitz", "format": "knockout", "length": 15, "round_time": HOUR}
    said = refusal(await club.watcher.slash(club.channel, "tournament create", **asked))
    assert "Give a longer `round_time`" in said
    assert not [message for message in club.channel.history() if not message.flags.ephemeral]


async def test_an_outage_costs_nobody_a_match(club):
    cup, thread = await begun(club)
    await club.restart(down_for=DAY)
    await cup.wait(HOUR)
    assert cup.said("I was out of reach", thread) == 1
    await take_turn(club, thread, 0)


async def test_a_player_who_is_shut_out_does_not_lose_until_they_could_have_played(club):
    club.guild.create_text_channel("other")
    cup, thread = await begun(club)
    await club.deny(club.channel, cup.players[1])
    await cup.wait(DAY)
    assert await club.live(thread)
    assert cup.said("may have been shut out", thread) < 10
    await club.deny(club.channel, cup.players[1], denied=False)
    await cup.wait(4 * DAY)
    assert cup.said("Cy beat Bo") == 1


async def test_a_restore_gives_the_player_to_act_a_day(club):
    cup, thread = await begun(club)
    await cup.wait(40 * MINUTE)
    await club.restore(back_up(club.database.path))
    assert words.says(club.last(thread), "restored")
    await take_turn(club, thread, DAY - MINUTE)


@pytest.mark.parametrize("after", [0, 40 * MINUTE])
async def test_nobody_loses_on_time_while_discord_answers_nothing(club, after):
    cup, thread = await begun(club)
    await cup.wait(after)  # the reminder comes after 34 minutes
    for method in ("GET", "POST"):
        club.env.inject_error(method, "*", status=503, times=None)
    await cup.wait(HOUR)
    club.env.backend.faults.clear()
    await cup.wait(30 * MINUTE)
    await take_turn(club, thread, 0)


async def test_a_wait_at_the_deadline_puts_off_the_loss_and_gives_no_time(club, monkeypatch):
    cup, thread = await begun(club)
    await cup.wait(45 * MINUTE)
    with monkeypatch.context() as patch:
        patch.setattr(discord.Guild, "fetch_member", AsyncMock(side_effect=discord.RateLimited(90)))
        await cup.wait(2 * MINUTE)
    assert await club.live(thread)
    await cup.wait(2 * MINUTE)
    assert (await club.played())[0].match.ending is Ending.OUT_OF_TIME


async def test_a_lock_out_does_not_hold_up_a_round_for_ever(club, monkeypatch):
    monkeypatch.setattr(clock, "LONGEST_STOP", DAY)
    club.guild.create_text_channel("other")
    cup, _ = await begun(club)
    await club.deny(club.channel, cup.players[1])
    await cup.wait(6 * DAY)
    assert not (await cup.stored()).is_open


async def test_a_rematch_is_on_the_clock_of_a_challenge(club):
    cup, thread = await begun(club)
    _, bo, cy = cup.players
    await cup.beat(cy, bo)
    await bo.click(club.last(thread), label="Rematch")
    await cy.click(club.last(thread), label="Accept")
    assert (await club.live(thread)).terms.time == TimeControl(5 * MINUTE)
