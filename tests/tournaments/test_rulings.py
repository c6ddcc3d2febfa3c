"""Who may award a match, remove a player or call a tournament off, and what each then does."""

import pytest

from bot.model import DAY, HOUR, MINUTE
from bot.model.tournament import Status
from bot.rules.match import Ending
from tests import words
from tests.club_words import titles
from tests.simulated import labels, refusal
from tests.tournaments.cup import Cup, moderator


def rulings(player):
    return {
        "award": {"winner": player},
        "take-back": {"winner": player},
        "remove": {"player": player},
        "call-off": {},
    }.items()


async def test_an_organiser_who_entered_can_only_extend_even_once_they_are_out(club):
    ann, bo, cy = map(club.join, ("Ann", "Bo", "Cy"))
    cup = await Cup.start(club, players=[club.watcher, ann, bo, cy])
    for _ in ("still in", "knocked out"):
        for verb, options in rulings(bo):
            assert "Only this" in refusal(await cup.command(verb, ann, **options))
            said = refusal(await cup.command(verb, **options))
            assert "can only extend" in said
            assert "they lose when their time" in said
        assert "are extended" in words.text(await cup.command("extend", by=HOUR))
        if (await cup.stored()).appointment_of(0):
            await cup.beat(cy, club.watcher)


async def test_a_question_from_the_sign_up_gives_an_organiser_who_entered_no_ruling(club):
    cup = await Cup.open(club, players=[club.watcher, club.white, club.black])
    questions = [await cup.command("remove", player=club.white), await cup.command("call-off")]
    await cup.organiser.click(cup.overview, label="Start")
    for question in (each.response for each in questions):
        said = await cup.organiser.click(question, label=labels(question)[0])
        assert "can only extend" in refusal(said)


async def test_a_moderator_who_plays_rules_on_any_match_but_their_own(club):
    mod, (ann, bo, cy) = moderator(club), map(club.join, ("Ann", "Bo", "Cy"))
    cup = await Cup.start(club, players=[mod, ann, bo, cy])
    await cup.rule("award", mod, winner=bo)
    for verb, options in [*rulings(cy), ("award", {"winner": mod})]:
        if verb != "take-back":
            assert "your own match" in refusal(await cup.command(verb, mod, **options))
    assert "withdraw" in refusal(await cup.command("remove", mod, player=mod))
    await cup.rule("award", winner=cy)
    assert "your own match" in refusal(await cup.command("take-back", mod, winner=cy))


async def test_an_award_names_its_match_and_ends_it_unrated(club):
    cup = await Cup.start(club, 3)
    _, bo, cy = cup.players
    await cup.ready(bo, cy)
    await club.arrange(channel=cup.threads[0])
    question = (await cup.command("award", winner=cy)).response
    assert "Semi-final\nAward Cy the match against Bo" in words.text(question)
    assert "cannot be resumed" in question.content
    assert await club.live(cup.threads[0])
    await cup.organiser.click(question, label="Yes, award it")
    assert cup.said("Watcher has ruled on your match", cup.threads[0]) == 1
    assert cup.said("Cy is through. Final: against Ann", cup.threads[0]) == 1
    assert cup.said("Watcher has made a ruling in Winter Cup. Cy is awarded the match") == 1
    (live,) = await club.played()
    assert (live.match.winner, live.match.ending) == (1, Ending.AWARDED)
    assert live.players[0].rating is None


async def test_a_ruling_sent_twice_does_not_reach_the_players_next_match(club):
    cup = await Cup.start(club, 3)
    bo = cup.players[1]
    first, second = [(await cup.command("award", winner=bo)).response for _ in range(2)]
    removal = (await cup.command("remove", player=bo)).response
    assert "against Cy (Semi-final)" in words.text(removal)
    await cup.organiser.click(first, label="Yes, award it")
    assert "already been awarded" in refusal(
        await cup.organiser.click(second, label="Yes, award it")
    )
    assert "has changed" in refusal(await cup.organiser.click(removal, label="Yes, remove them"))
    assert (await cup.stored()).appointment_of(1).key == (2, 0)


async def test_an_award_asked_about_before_its_match_began_does_not_end_it(club):
    cup = await Cup.start(club, 3)
    question = (await cup.command("award", winner=cup.players[1])).response
    await cup.ready(*cup.players[1:])
    assert "has changed" in refusal(await cup.organiser.click(question, label="Yes, award it"))


@pytest.mark.parametrize("format", ["knockout", "round-robin", "swiss"])
async def test_an_award_is_taken_back_with_the_pairings_that_followed_from_it(club, format):
    cup = await Cup.start(club, 4, format)
    before = await cup.stored()
    (ann, rival), (bo, other) = ([cup.players[s] for s in a.players] for a in before.appointments)
    await cup.beat(ann, rival)
    await cup.rule("award", winner=bo)
    await cup.ready(ann)
    stale, undone = club.last(cup.thread(ann)), len(cup.threads) - 2

    await cup.command("take-back", winner=bo)
    assert cup.said(f"so Bo plays {other.name} after all") == 1
    assert cup.said("This pairing was undone") == undone
    assert not labels(club.message(stale, cup.thread(ann)))
    assert "no awarded match" in refusal(await cup.command("take-back", winner=bo))
    await cup.beat(other, bo)
    first, second, *following = (await cup.stored()).crosstable.pairings
    assert (first.winner, second.winner) == (0, cup.players.index(other))
    assert [each.outcome for each in following] == [None] * undone


async def test_an_award_stands_once_the_next_match_has_begun(club):
    cup = await Cup.start(club, 3)
    ann, bo, _ = cup.players
    await cup.rule("award", winner=bo)
    await cup.ready(ann, bo)
    assert "has to stand" in refusal(await cup.command("take-back", winner=bo))


async def test_an_award_that_crowned_someone_can_be_taken_back_for_a_day(club):
    cup = await Cup.start(club, 3)
    ann, bo, cy = cup.players
    await cup.beat(bo, cy)
    await cup.rule("award", winner=bo)
    assert titles(await bo.slash(club.channel, "stats"))
    await cup.wait(DAY - MINUTE)
    await cup.command("take-back", winner=bo)
    assert cup.said("Bo is no longer the champion") == 1
    assert not titles(await bo.slash(club.channel, "stats"))
    assert labels(cup.overview) == ["My match"]

    await cup.rule("award", winner=ann)
    await cup.wait(DAY + MINUTE)
    assert "is over" in refusal(await cup.command("take-back", winner=ann))
    assert (await cup.stored()).status is Status.FINISHED


async def test_a_moderator_cannot_remove_whoever_they_have_yet_to_meet_in_a_round_robin(club):
    mod, (ann, bo, cy) = moderator(club), map(club.join, ("Ann", "Bo", "Cy"))
    cup = await Cup.start(club, players=[mod, ann, bo, cy], format="round-robin")
    await cup.beat(mod, cy)
    assert "your own match" in refusal(await cup.command("remove", mod, player=bo))
    await cup.rule("remove", mod, player=cy)
    assert cup.said("Mod has removed you") == 1


async def test_a_moderator_cannot_undo_their_own_pairing_by_taking_back_an_award(club):
    mod, (ann, bo, cy) = moderator(club), map(club.join, ("Ann", "Bo", "Cy"))
    cup = await Cup.start(club, players=[mod, ann, bo, cy])
    await cup.beat(mod, cy)
    await cup.rule("award", winner=ann)
    assert "your own match" in refusal(await cup.command("take-back", mod, winner=ann))


async def test_a_question_about_an_undone_pairing_does_not_reach_the_one_in_its_place(club):
    cup = await Cup.start(club, 3)
    ann, bo, cy = cup.players
    await cup.rule("award", winner=bo)
    award = (await cup.command("award", winner=ann)).response
    removal = (await cup.command("remove", player=ann)).response
    await cup.command("take-back", winner=bo)
    await cup.beat(cy, bo)
    assert "has changed" in refusal(await cup.organiser.click(award, label="Yes, award it"))
    assert "has changed" in refusal(await cup.organiser.click(removal, label="Yes, remove them"))


async def test_a_champion_who_was_erased_is_out_when_a_take_back_reopens_the_tournament(club):
    cup = await Cup.start(club, 3, "round-robin")
    ann, bo, cy = cup.players
    await cup.beat(cy, bo)
    await cup.beat(cy, ann)
    await cup.rule("award", winner=ann)
    await cy.click((await cy.slash(club.channel, "forget-me")).response, label="Erase me")
    await cup.command("take-back", winner=ann)
    await cup.beat(bo, ann)
    assert (await cup.stored()).champion == cup.players.index(bo)
