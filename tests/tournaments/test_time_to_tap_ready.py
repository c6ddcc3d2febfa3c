"""Nobody loses a match for not tapping Ready who could not have tapped it."""

import pytest

from bot.model import DAY, HOUR, MINUTE
from bot.rules.dice import secret_hash
from bot.store.backup import back_up
from tests import words
from tests.simulated import labels, refusal
from tests.tournaments.cup import Cup


@pytest.mark.parametrize("how", ["unavailable", "removed"])
async def test_the_time_stops_while_the_bot_cannot_reach_the_server(club, how):
    cup = await Cup.start(club, 3)
    guild, (thread,) = club.bot.get_guild(club.guild.id), cup.threads
    await cup.wait(HOUR)
    club.env.inject_error("POST", "/channels/*", status=403, code=50001, times=None)
    guild.unavailable = how == "unavailable"
    await club.dispatch("guild_unavailable" if guild.unavailable else "guild_remove", guild)
    await cup.wait(8 * DAY)

    club.env.backend.faults.clear()
    guild.unavailable = False
    await club.dispatch("guild_available" if how == "unavailable" else "guild_join", guild)
    assert cup.said("I was away for part", thread) == 1
    assert club.pinged() == [player.id for player in cup.players[1:]]
    await cup.wait(2 * HOUR - MINUTE)
    assert not cup.said("Neither Bo nor Cy")
    await cup.wait(2 * MINUTE)
    assert cup.said("Neither Bo nor Cy") == 1


@pytest.mark.parametrize("shut_out_for", [3 * HOUR - MINUTE, 2 * DAY])
async def test_a_player_who_was_shut_out_gets_the_time_again(club, shut_out_for):
    club.guild.create_text_channel("other")
    cup = await Cup.start(club, 3, round_time=3 * HOUR)
    _, bo, cy = cup.players
    await cup.ready(cy)
    await club.deny(club.channel, bo)
    await cup.wait(shut_out_for)
    await club.deny(club.channel, bo, denied=False)
    await cup.wait(HOUR)
    await cup.ready(bo, cy)
    assert await club.live(cup.threads[0])


async def test_nobody_has_kept_their_opponent_waiting_while_the_server_was_down(club):
    cup = await Cup.start(club, 3, time=5 * MINUTE, round_time=None)
    (_, bo, cy), guild = cup.players, club.bot.get_guild(club.guild.id)
    await cup.ready(cy)
    guild.unavailable = True
    await club.dispatch("guild_unavailable", guild)
    await cup.wait(5 * HOUR)
    guild.unavailable = False
    await club.dispatch("guild_available", guild)
    await cup.ready(bo)
    await cup.wait(HOUR + MINUTE)
    assert cup.said("Bo wins at the deadline") == 1


async def test_leaving_the_server_is_not_being_shut_out(club):
    cup = await Cup.start(club, 3)
    _, bo, cy = cup.players
    await cup.ready(cy)
    club.guild.remove_member(bo)
    await cup.wait(3 * HOUR + MINUTE)
    assert cup.said("Cy wins, unrated, because Bo did not tap Ready")


async def test_a_restore_tells_everyone_and_takes_the_place_of_a_later_champion(club):
    cup = await Cup.start(club, 3)
    ann, bo, cy = cup.players
    await cup.ready(bo)
    backup = back_up(club.database.path)
    await cup.ready(cy)
    await cup.beat(bo, cy)
    await cup.beat(bo, ann)
    await cup.wait(MINUTE)
    revealed = {secret_hash(live.secret) for live in await club.played()}

    await club.restore(backup)
    *_, champion, notice, overview = cup.posts
    assert "is the champion" in champion.content
    assert "champion no longer stands" in notice.content
    assert (overview, labels(overview)) == (cup.overview, ["My match"])
    assert cup.said("organised by") == cup.said("Bo plays Cy") == 1
    invitation = club.last(cup.threads[0])
    assert words.says(invitation, "restored")
    assert f"<@{bo.id}> and <@{cy.id}>" in invitation.content
    assert not any(seal in invitation.content for seal in revealed)
    await cup.wait(DAY - MINUTE)
    for player in (bo, cy):
        await player.click(club.last(cup.threads[0]), label="Ready")
    assert await club.live(cup.threads[0])


async def test_ready_for_a_pairing_made_after_the_backup_says_that_it_was_undone(club):
    cup = await Cup.start(club, 3)
    ann, bo, cy = cup.players
    backup = back_up(club.database.path)
    await cup.beat(bo, cy)
    await club.restore(backup)
    assert "was undone" in refusal(await cup.ready(ann))
