"""From sign-up to champion."""

import discord
import pytest

from bot.model import DAY, HOUR, MINUTE
from bot.rules.dice import secret_hash
from tests import words
from tests.simulated import labels, refusal
from tests.tournaments.cup import Cup


async def test_a_knockout_runs_from_one_command_and_one_tap_to_its_champion(club):
    cup = await Cup.open(club, 3)
    ann, bo, cy = cup.players
    assert labels(cup.overview) == ["Join", "Leave", "Start"]
    assert "3 players so far: Ann, Bo, Cy" in words.text(cup.overview)
    await cup.organiser.click(cup.overview, label="Start")

    assert cup.said("Ann has a bye")
    assert labels(cup.overview) == ["My match"]
    assert "Semi-final: Ann had no opponent. Bo plays Cy" in cup.overview.attachments[0].description
    (thread,) = cup.threads
    assert (thread.name, club.pinged()) == ("Bo vs Cy · Semi-final", [bo.id, cy.id])
    sealed = club.last(thread).content

    await cup.ready(bo)
    assert not await club.live(thread)
    await cup.ready(cy)
    assert secret_hash((await club.live(thread)).secret) in sealed
    assert labels(thread.history()[0]) == []

    await cup.beat(cy, bo)
    assert cup.said("Cy beat Bo, 1-0") == 1
    assert cup.thread(cy).name == "Ann vs Cy · Final"
    await cup.beat(cy, ann)
    assert f"<@{cy.id}> is the champion of Winter Cup" in words.text(club.last())
    assert "Cy is the champion" in club.last().attachments[0].description
    assert "Final: Cy beat Ann 1 to 0" in cup.overview.attachments[0].description
    assert labels(cup.overview) == []
    stats = (await cy.slash(club.channel, "stats")).response.content
    assert "Winter Cup" in stats
    assert "3 players" in stats
    assert "Winter Cup" not in (await ann.slash(club.channel, "stats")).response.content
    assert all(live.players[0].rating for live in await club.played())


async def test_a_winner_is_told_that_they_are_through_to_what_and_against_whom(club):
    cup = await Cup.start(club, 8)
    ann, bo, cy, di, ed, flo, gus, hal = cup.players

    async def told(winner, loser):
        thread = cup.thread(winner)
        await cup.beat(winner, loser)
        await cup.wait(15)
        return words.text(club.last(thread))

    waiting = "Ann is through. Semi-final: against Di or Ed, whoever wins."
    assert await told(ann, hal) == waiting
    assert words.text(await ann.click(cup.overview, label="My match")) == waiting
    assert await told(ed, di) == "Ed is through. Semi-final: against Ann."
    assert await told(ann, ed) == "Ann is through. Final: the opponent is not yet known."
    for winner, loser in [(bo, gus), (cy, flo), (bo, cy)]:
        await cup.beat(winner, loser)
    assert await told(bo, ann) == "Bo has won Winter Cup."


async def test_a_winner_in_a_round_robin_is_told_their_points_and_what_follows(club):
    cup = await Cup.start(club, 4, "round-robin")
    ann, bo, cy, di = cup.players
    for winner, loser in [(ann, di), (bo, cy)]:
        await cup.beat(winner, loser)
        await cup.wait(15)
    first, second = (words.text(club.last(thread)) for thread in cup.threads[:2])
    assert first.startswith("Ann has 1 point in Winter Cup. I will open the next round when")
    assert second == "Bo has 1 point in Winter Cup. Next is Round 2 of 3, against Di."


async def test_a_round_of_only_walkovers_is_announced(club):
    cup = await Cup.start(club, 4, "round-robin")
    for player in cup.players[2:]:
        await cup.rule("remove", player=player)
    assert cup.said("Round 3 of 3: play begins") == 1
    # Di's removal ended round 1, and left round 2 with nothing but walkovers.
    (notice,) = (m for m in cup.posts if "Round 2 of 3: there is no match to play" in m.content)
    assert notice.content.count("is out of the tournament") == 2


async def test_a_walkover_in_a_knockout_is_announced(club):
    cup = await Cup.start(club, 3)
    await cup.rule("remove", player=cup.players[0])
    await cup.beat(*cup.players[1:])
    assert cup.said("Final: Bo has no opponent left") == 1


async def test_a_finished_matchs_thread_shows_its_own_tournament(club):
    cup = await Cup.start(club, 3)
    ann, bo, cy = cup.players
    await cup.beat(bo, cy)
    await cup.beat(ann, bo)
    await cup.command("create", name="Spring Cup", format="swiss")
    assert "Winter Cup" in words.text(await cup.command("show", ann, cup.threads[0]))


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["\u3164", "\u2800 \u2800", "\uffa0\u200b", "\u00ad\ufe0f", "\u0301"], "can be read"),
        (["Winter\u200b Cup", "Win\u3164ter  cup\u2060", "\uff37inter Cup\u2800"], "of that name"),
    ],
)
async def test_a_name_counts_only_for_what_can_be_seen_of_it(club, names, cause):
    cup = await Cup.open(club, 3)
    for name in names:
        assert cause in refusal(await cup.command("create", name=name, format="swiss"))


async def test_an_emoji_newer_than_python_is_a_name(club):
    cup = await Cup.open(club, 3, name="\U0001fae9")
    assert (await cup.stored()).name == "\U0001fae9"


async def test_a_knockout_match_opens_while_the_other_half_still_plays(club):
    cup = await Cup.start(club, 8)
    ann, _, _, di, ed, _, _, hal = cup.players
    await cup.beat(ann, hal)
    await cup.beat(ed, di)
    assert [thread.name for thread in cup.threads[4:]] == ["Ann vs Ed · Semi-final"]


async def test_a_round_robin_names_the_tie_break_that_decided_it(club):
    cup = await Cup.start(club, 3, "round-robin")
    ann, bo, cy = cup.players
    for winner, loser in [(bo, cy), (cy, ann), (ann, bo)]:
        await cup.beat(winner, loser)
    assert f"<@{ann.id}> is the champion" in club.last().content
    assert "second on a tie-break: rank by rating at the start" in club.last().content
    assert "1: Ann (1, 1, 0, 1). 2: Bo (1, 1, 0, 2)." in cup.overview.attachments[0].description


async def test_a_swiss_pairs_the_winners_once_the_whole_round_is_in(club):
    cup = await Cup.start(club, 4, "swiss")
    ann, bo, cy, di = cup.players
    await cup.beat(cy, ann)
    assert len(cup.threads) == 2
    await cup.beat(bo, di)
    assert [thread.name[:8] for thread in cup.threads[2:]] == ["Bo vs Cy", "Ann vs D"]
    await cup.beat(cy, bo)
    await cup.beat(di, ann)
    assert f"<@{cy.id}> is the champion" in club.last().content


async def test_seeds_come_from_ratings(club):
    await club.win(club.black, club.white)
    cup = await Cup.start(club, players=[club.white, club.watcher, club.black])
    assert [player.name for player in (await cup.stored()).players] == ["Black", "Watcher", "White"]


async def test_sign_up_takes_each_member_once_and_only_the_organiser_starts_it(club):
    cup = await Cup.open(club, 3)
    ann, _, cy = cup.players
    sign_up = cup.overview
    assert "already joined" in refusal(await ann.click(sign_up, label="Join"))
    assert "not in this" in refusal(await club.white.click(sign_up, label="Leave"))
    assert "Only this tournament's organiser" in refusal(await ann.click(sign_up, label="Start"))
    await cy.click(sign_up, label="Leave")
    assert "needs 3 players" in refusal(await cup.organiser.click(sign_up, label="Start"))
    assert "2 players so far: Ann, Bo" in words.text(cup.overview)


async def test_a_round_robin_is_full_at_sixteen(club):
    cup = await Cup.open(club, 16, "round-robin")
    assert "full" in refusal(await club.white.click(cup.overview, label="Join"))


@pytest.mark.parametrize(
    ("size", "start_in", "wait", "news"),
    [
        (3, HOUR, HOUR, "Semi-final: play begins"),
        (2, HOUR, HOUR, "needed 3 players"),
        (3, None, 14 * DAY, "nobody started it"),
    ],
)
async def test_sign_up_ends_by_itself(club, size, start_in, wait, news):
    cup = await Cup.open(club, size, **({"start_in": start_in} if start_in else {}))
    await cup.wait(wait - MINUTE)
    assert not cup.said(news)
    await cup.wait(2 * MINUTE)
    assert cup.said(news) == 1
    assert "Join" not in labels(cup.overview)


async def test_open_tournaments_are_limited_for_a_member_and_for_the_server(club):
    async def create(member, name):
        return refusal(await Cup(club, []).command("create", member, name=name, format="swiss"))

    for member, name in zip([club.white] * 2 + [club.black] * 2, "ABCD", strict=True):
        assert "is open" in await create(member, name)
    assert "You organise 2" in await create(club.white, "E")
    assert "of that name" in await create(club.watcher, " a ")
    assert "can be read" in await create(club.watcher, "\u200b")
    assert "is open" in await create(club.watcher, "E")
    assert "server has 5" in await create(club.watcher, "F")


@pytest.mark.parametrize("missing", ["create_public_threads", "send_messages", "attach_files"])
async def test_a_missing_permission_is_named_at_creation(club, missing):
    closed = {club.guild.default_role: discord.PermissionOverwrite(**{missing: False})}
    channel = club.guild.create_text_channel("closed", overwrites=closed)
    admin = club.guild.create_role("Admin", permissions=discord.Permissions(administrator=True))
    member = club.join("Admin", roles=[admin])
    result = await Cup(club, []).command("create", member, channel, name="A", format="swiss")
    assert missing.replace("_", " ").title() in refusal(result)


async def test_commands_find_their_tournament_or_say_how_to(club):
    cup, lounge = await Cup.start(club, 3), club.guild.create_text_channel("lounge")
    assert f"Ask in <#{club.channel.id}>" in refusal(await cup.command("show", None, lounge))
    await cup.command("create", name="Blitz", format="swiss")
    assert "Blitz, Winter Cup" in refusal(await cup.command("show"))
    assert "Winter Cup" in refusal(await cup.command("show", None, cup.threads[0]))
    assert "Winter Cup" in (await cup.command("show", name="winter  cup")).response.content
    offered = await cup.organiser.autocomplete(club.channel, "tournament show", "name", "bl")
    assert [choice["value"] for choice in offered] == ["Blitz"]


async def test_show_brings_the_one_current_message_down(club):
    cup = await Cup.start(club, 4)
    await cup.command("show", club.white)
    assert (cup.said("organised by"), cup.said("shown further down")) == (1, 1)
    await cup.beat(cup.players[0], cup.players[3])
    assert cup.overview.id == club.last().id
    assert "Ann beat Di" in cup.overview.attachments[0].description


async def test_a_large_bracket_is_paged_privately_and_my_match_opens_at_mine(club):
    cup = await Cup.start(club, 18)
    assert "Page 1 of 3" in cup.overview.content
    turned = await club.white.click(cup.overview, label="Next")
    assert "Page 2 of 3" in refusal(turned)
    assert "Page 1 of 3" in cup.overview.content

    last, other = cup.players[17], cup.players[14]
    mine = await last.click(cup.overview, label="My match")
    assert f"You play **Player 14** in <#{cup.thread(last).id}>" in refusal(mine)
    assert "Player 14 plays Player 17" in mine.response.attachments[0].description
    await last.click(mine.response, label="Ready")
    assert cup.said("Player 17 tapped Ready", cup.thread(other))
    assert "not playing" in refusal(await club.white.click(cup.overview, label="My match"))


async def test_ready_is_for_its_two_players_and_twice_by_one_is_not_enough(club):
    cup = await Cup.start(club, 3)
    ann, bo, _ = cup.players
    (thread,) = cup.threads
    assert words.refused(await ann.click(club.last(thread), label="Ready"), "not playing")
    await cup.ready(bo, bo)
    assert not await club.live(thread)


async def test_at_a_fast_pace_a_match_never_begins_behind_a_players_back(club):
    cup = await Cup.start(club, 3, time=5 * MINUTE)
    _, bo, cy = cup.players
    await cup.ready(bo)
    await cup.wait(HOUR)
    await cup.ready(cy)
    assert (await club.played(), club.pinged()) == ([], [bo.id])
    await cup.ready(bo)
    assert await club.live(cup.thread(bo))


async def test_names_stay_text_and_the_longest_fit_every_message(club):
    names = [f"{n:02}" + "*_@" * 10 for n in range(17)] + ["@everyone", "علی رضایی"]
    players = [club.join(name) for name in names]
    cup = await Cup.start(club, 0, "swiss", players=players, name="<@&1> " + "_" * 44)
    assert len(cup.threads) == 9
    assert not any("@everyone" in post.content or "<@&" in post.content for post in cup.posts)
