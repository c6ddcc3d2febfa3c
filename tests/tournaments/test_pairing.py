"""Pairing and standings, played out with random results."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from bot.model.tournament import Crosstable, Format, Outcome, Pairing
from bot.tournaments import knockout, swiss
from bot.tournaments.pairing import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    champion,
    contenders,
    next_pairings,
    rounds,
    walk_over,
)
from bot.tournaments.ranking import Criterion, places, points_of, what_separates


def sizes(format):
    return range(FEWEST_PLAYERS, MOST_PLAYERS[format] + 1)


def win(pairing, seed, by=1):
    pairing.outcome, pairing.winner = Outcome.PLAYED, seed
    pairing.score = (by, 0) if pairing.players[0] == seed else (0, by)


def played_out(format, size, random, trouble=0.0):
    """Some pairings are decided at each step. `trouble` is how often players leave or stay away."""
    crosstable = Crosstable(format, size)
    while True:
        crosstable.pairings += next_pairings(crosstable)
        if not (undecided := crosstable.undecided):
            return crosstable
        playing = [seed for pairing in undecided for seed in pairing.players]
        assert len(playing) == len(set(playing)), "someone plays twice at once"
        assert set(playing) <= set(contenders(crosstable))
        for pairing in random.sample(undecided, random.randint(1, len(undecided))):
            if random.random() < trouble:
                crosstable.gone.add(random.randrange(size))
            elif random.random() < trouble:
                pairing.outcome = Outcome.NO_SHOW
                pairing.winner = random.choice([*pairing.players, None])
            else:
                win(pairing, random.choice(pairing.players), random.randint(1, 3))
        for pairing in undecided:
            walk_over(crosstable, pairing)


def byes(crosstable):
    return [pairing.players[0] for pairing in crosstable.pairings if pairing.outcome is Outcome.BYE]


def meetings(crosstable):
    return [frozenset(pairing.seeds) for pairing in crosstable.pairings if len(pairing.seeds) == 2]


@pytest.mark.parametrize("format", Format)
def test_every_size_ends_with_one_champion_and_repeats_no_meeting_or_bye(format):
    random = Random(format)
    for size in [*sizes(format), *range(3, 17)] + [3, 4, 5, 6] * 50:
        crosstable = played_out(format, size, random, trouble=random.choice([0.05, 0.3, 0.7]))
        left = contenders(crosstable)
        assert champion(crosstable) in (left or [None])
        assert format is not Format.KNOCKOUT or len(left) <= 1
        assert crosstable.round <= rounds(crosstable)
        assert max(Counter(byes(crosstable) + meetings(crosstable)).values()) == 1


@pytest.mark.parametrize("format", Format)
def test_nobody_wins_when_all_have_gone(format):
    crosstable = Crosstable(format, 5)
    crosstable.pairings += next_pairings(crosstable)
    crosstable.gone.update(range(5))
    for pairing in crosstable.pairings:
        walk_over(crosstable, pairing)
    crosstable.pairings += next_pairings(crosstable)
    assert (crosstable.undecided, champion(crosstable)) == ([], None)


def test_a_knockout_gives_its_byes_to_the_top_seeds_and_everyone_else_loses_once():
    for size in sizes(Format.KNOCKOUT):
        crosstable = played_out(Format.KNOCKOUT, size, Random(size))
        assert sorted(byes(crosstable)) == list(range(2 ** rounds(crosstable) - size))
        losers = [p.opponent_of(p.winner) for p in crosstable.pairings if p.score]
        assert sorted([*losers, champion(crosstable)]) == list(range(size))


def test_the_top_seeds_meet_as_late_as_they_can():
    crosstable = Crosstable(Format.KNOCKOUT, 23)
    while new := next_pairings(crosstable):
        crosstable.pairings += new
        for pairing in crosstable.undecided:
            win(pairing, min(pairing.players))
    for number, left in [(2, 16), (3, 8), (4, 4), (5, 2)]:
        seeds = [seed for p in crosstable.pairings if p.round == number for seed in p.players]
        assert sorted(seeds) == list(range(left))


def test_a_knockout_match_opens_as_soon_as_both_its_players_are_known():
    crosstable = Crosstable(Format.KNOCKOUT, 8, knockout.pair(Crosstable(Format.KNOCKOUT, 8)))
    win(crosstable.pairings[0], 7)
    win(crosstable.pairings[2], 1)
    assert next_pairings(crosstable) == []
    win(crosstable.pairings[1], 3)
    assert next_pairings(crosstable) == [Pairing(2, 0, (7, 3))]


def test_a_round_robin_has_everyone_meet_and_sit_out_equally():
    for size in sizes(Format.ROUND_ROBIN):
        crosstable = played_out(Format.ROUND_ROBIN, size, Random(size))
        assert set(meetings(crosstable)) == set(map(frozenset, combinations(range(size), 2)))
        assert sorted(byes(crosstable)) == list(range(size)) * (size % 2)
        assert sum(points_of(crosstable).values()) == len(meetings(crosstable))
        assert any(
            p.players == (0, 1) and p.round == rounds(crosstable) for p in crosstable.pairings
        )


def test_a_swiss_starts_with_the_upper_half_against_the_lower_and_the_bye_for_the_last():
    first = next_pairings(Crosstable(Format.SWISS, 9))
    assert [pairing.players for pairing in first] == [(0, 4), (1, 5), (2, 6), (3, 7), (8, None)]


def test_a_swiss_that_nobody_leaves_plays_every_round_and_a_full_one_leaves_one_unbeaten():
    for size in [*range(3, 34), 64, 127]:
        crosstable = played_out(Format.SWISS, size, Random(size))
        assert crosstable.round == rounds(crosstable)
        unbeaten = list(points_of(crosstable).values()).count(crosstable.round)
        assert unbeaten == 1 or size not in (4, 8, 16, 32, 64)


def every_way_to_pair(players, met):
    if not players:
        yield []
        return
    for other in players[1:]:
        if frozenset({players[0], other} - {None}) not in met:
            rest = [player for player in players[1:] if player != other]
            yield from ([(players[0], other), *way] for way in every_way_to_pair(rest, met))


def test_swiss_finds_the_best_pairing_whenever_trying_them_all_finds_any():
    random, stuck = Random(1), 0
    for size in [3, 4, 5, 6, 7, 8, 9] * 12:
        crosstable = Crosstable(Format.SWISS, size)
        while True:  # far past a Swiss's last round, where pairings become scarce
            points = points_of(crosstable)
            lowest_first = sorted(range(size), key=lambda seed: (points[seed], -seed))

            def cost(way, points=points, lowest_first=lowest_first):
                bye = [lowest_first.index(a) for a, b in way if b is None]
                return bye, sum((points[a] - points[b]) ** 2 for a, b in way if b is not None)

            met = {frozenset(pairing.seeds) for pairing in crosstable.pairings}
            ways = list(every_way_to_pair([*range(size), *[None] * (size % 2)], met))
            new = swiss.pair(crosstable)
            assert bool(new) == bool(ways)
            if not new:
                stuck += len(meetings(crosstable)) < size * (size - 1) // 2
                break
            assert cost([pairing.players for pairing in new]) == min(map(cost, ways))
            crosstable.pairings += new
            for pairing in crosstable.undecided:
                win(pairing, random.choice(pairing.players))
    assert stuck, "no case had players who had not met and yet could not be paired"


def standings(format, size, *results):
    crosstable = Crosstable(format, size)
    for winner, loser, by in results:
        crosstable.pairings.append(Pairing(1, 0, (winner, loser)))
        win(crosstable.pairings[-1], winner, by)
    return places(crosstable)


@pytest.mark.parametrize(
    ("format", "results", "first", "criterion"),
    [
        (Format.ROUND_ROBIN, [(3, 0, 1), (3, 1, 1), (0, 1, 5)], 3, Criterion.POINTS),
        (Format.ROUND_ROBIN, [(3, 0, 1), (0, 1, 5)], 3, Criterion.HEAD_TO_HEAD),
        (Format.ROUND_ROBIN, [(0, 1, 1), (1, 2, 1), (2, 0, 2)], 2, Criterion.MARGIN),
        (Format.ROUND_ROBIN, [(0, 1, 1), (1, 2, 1), (2, 0, 1)], 0, Criterion.SEED),
        (Format.SWISS, [(3, 2, 1), (0, 1, 5)], 0, Criterion.MARGIN),
        (Format.SWISS, [(3, 0, 1), (0, 1, 5), (2, 1, 5), (3, 2, 1)], 3, Criterion.POINTS),
        (Format.SWISS, [(3, 2, 1), (2, 1, 1), (3, 1, 1), (0, 1, 5), (0, 4, 5)], 3, "opponents"),
    ],
)
def test_ties_are_broken_in_the_stated_order(format, results, first, criterion):
    top, second, *_ = standings(format, 5, *results)
    assert (top.seed, what_separates(format, top, second)) == (first, criterion)


def test_a_leader_who_has_gone_is_not_champion():
    crosstable = played_out(Format.ROUND_ROBIN, 6, Random(0))
    leader, second, *_ = places(crosstable)
    crosstable.gone.add(leader.seed)
    assert (champion(crosstable), places(crosstable)[-1]) == (second.seed, leader)


def test_head_to_head_comes_before_the_seed():
    for format, results in {
        Format.SWISS: [(1, 0, 1), (0, 2, 2), (3, 1, 1), (2, 3, 2), (0, 4, 1), (1, 4, 2)],
        Format.ROUND_ROBIN: [(1, 0, 1), (0, 2, 3), (2, 1, 1), (1, 3, 3), (0, 3, 1), (2, 3, 1)],
    }.items():
        first, second, *_ = standings(format, 5, *results)
        assert (first.seed, second.seed) == (1, 0)
        assert what_separates(format, first, second) is Criterion.STILL_LEVEL


@pytest.mark.parametrize("format", [Format.ROUND_ROBIN, Format.SWISS])
def test_a_forfeit_never_ranks_its_loser_above_where_a_played_loss_would(format):
    def ranks(crosstable):
        return {place.seed: rank for rank, place in enumerate(places(crosstable))}

    random = Random(format)
    for size in [3, 4, 5, 6, 7] * 8:
        crosstable = played_out(format, size, random)
        for pairing in [each for each in crosstable.pairings if each.score]:
            winner, score, played = pairing.winner, pairing.score, []
            for margin in (1, 2, 3):
                win(pairing, winner, margin)
                played.append(ranks(crosstable))
            pairing.score = None
            pairing.outcome = random.choice([Outcome.NO_SHOW, Outcome.DEADLINE, Outcome.AWARDED])
            loser = pairing.opponent_of(winner)
            assert ranks(crosstable)[loser] >= max(each[loser] for each in played)
            assert ranks(crosstable) == played[-1]
            pairing.outcome, pairing.score = Outcome.PLAYED, score


def test_a_bye_scores_only_when_its_round_ends():
    crosstable = Crosstable(Format.SWISS, 5, next_pairings(Crosstable(Format.SWISS, 5)))
    first, second, bye = crosstable.pairings
    win(first, 0)
    assert (points_of(crosstable)[bye.winner], places(crosstable)[0].seed) == (0, 0)
    win(second, 1)
    assert points_of(crosstable)[bye.winner] == 1
