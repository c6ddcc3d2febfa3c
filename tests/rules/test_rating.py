from functools import reduce
from random import Random

import pytest
from msgspec.structs import replace

from bot.formats import read_match
from bot.rules import Cube, Ending, Match, Position, Result, Situation, Win, rating
from bot.rules.actions import Abort, Drop, Forfeit, Move, Opening
from bot.rules.rating import Shortfall
from tests.samples import DATA
from tests.thrown import WAYS, thrown_log

FAR_AHEAD = Position.of({13: 4, 8: 3, 6: 4, 5: 2, 4: 2}, {25: 1, 24: 2, 13: 4, 8: 3, 6: 5})
BEARING_OFF = Position.of({5: 5, 4: 5, 3: 4}, {8: 5, 6: 10})


def thrown(rng, way, turns=2, length=0):
    return reduce(Match.after, thrown_log(rng, way, turns, length), Match.to(length))


def given_up(turns, position=FAR_AHEAD, cube=1, ending=Ending.DROPPED, length=0):
    now = Situation(position, cube=Cube(cube), length=length)
    return Match(now, 1, Result(0, Win.SINGLE, cube, ending), over=True, turns=(turns, turns))


def evening(matches):
    """What each of these results between two players is worth, in turn."""
    worths = []
    for match in matches:
        earlier = [
            worth.used if other.winner == match.winner or worth.used is None else 0
            for other, worth in zip(matches, worths, strict=False)
        ]
        worths.append(rating.worth(match, rating.allowance_used(reversed(earlier))))
    return worths


def single_games(files):
    """Each finished game in these files, as if it had been played on its own."""
    for game in (game for file in files for game in read_match(file.read_bytes()).games):
        if game.winner is None or not game.entries:
            continue
        last = game.entries[-1]
        moves = [entry.action.seat for entry in game.entries if isinstance(entry.action, Move)]
        ending = Ending.DROPPED if isinstance(last.action, Drop) else Ending.RESIGNED
        cube = last.situation.cube.value
        result = Result(game.winner, Win(min(3, max(1, game.points // cube))), cube, ending)
        turns = (moves.count(0), moves.count(1))
        yield Match(replace(last.situation, length=0), 1, result, over=True, turns=turns)


def test_a_favourite_by_100_points():
    assert rating.win_chance(1600, 1500, 1) == pytest.approx(0.529, abs=5e-4)
    assert rating.win_chance(1600, 1500, 7) == pytest.approx(0.576, abs=5e-4)


@pytest.mark.parametrize(
    ("length", "cube", "experience", "change", "points"),
    [(0, 1, 0, 10, 1), (0, 4, 400, 8, 4), (0, 128, 900, 16, 64), (9, 16, 200, 18, 9)],
)
def test_what_a_result_between_equals_is_worth(length, cube, experience, change, points):
    match = Match(Situation(length=length), result=Result(0, Win.SINGLE, cube), over=True)
    assert rating.worth(match, used=1) == rating.Worth(points, points)
    assert rating.rating_change(length, points, 1500, 1500, experience) == pytest.approx(change)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("turns", "most"), [(0, 3), (2, 3), (4, 4), (6, 5), (9, 7)])
def test_a_run_of_thrown_games_buys_a_few_points_however_long_it_is(way, turns, most):
    rng = Random(turns)
    for _ in range(3):
        worths = evening([thrown(rng, way, turns) for _ in range(12)])
        assert sum(worth.points for worth in worths) <= most
        assert worths[-1].points == 0


@pytest.mark.parametrize("length", [1, 7, 25])
def test_a_thrown_match_buys_no_more_than_a_thrown_game(length):
    rng = Random(length)
    worths = evening([thrown(rng, "conceded", length=length) for _ in range(6)])
    assert {worth.stake for worth in worths} == {length}
    assert sum(rating.rating_change(length, w.points, 1500, 1500, 0) for w in worths) <= 30


def test_throwing_games_to_each_other_in_turn_renews_nothing():
    one = given_up(2)
    other = replace(one, situation=replace(one.situation, turn=1), result=Result(1, Win.SINGLE, 1))
    other = replace(other, result=replace(other.result, ending=Ending.DROPPED))
    assert [worth.points for worth in evening([one, other] * 5)] == [1] * 6 + [0] * 4


def test_a_game_that_is_played_out_renews_the_allowance():
    quick, whole = given_up(3), given_up(18, BEARING_OFF, 2, Ending.RESIGNED)
    worths = evening([quick] * 4 + [whole, quick])
    assert [worth.points for worth in worths] == [1, 1, 1, 0, 2, 1]
    assert [worth.shortfall for worth in worths[2:5]] == [None, Shortfall.REPEATED, None]


def test_conceding_a_long_match_late_in_its_first_game_is_not_playing_it_out():
    worth = rating.worth(given_up(16, BEARING_OFF, ending=Ending.CONCEDED, length=25))
    assert (worth.points, worth.shortfall) == (8, Shortfall.TOO_SHORT)


def test_a_match_conceded_after_real_play_counts_in_full():
    match = given_up(40, ending=Ending.CONCEDED, length=7)
    assert rating.worth(match, used=1) == rating.Worth(7, 7)


@pytest.mark.parametrize("cause", ["conceded", "time", "left"])
def test_leaving_at_the_sight_of_the_opening_roll_costs_the_whole_stake(cause):
    match = Match.to(0).after(Opening(((3, 1),))).after(Forfeit(1, cause))
    assert rating.counts(match)
    assert rating.worth(match) == rating.Worth(3, 0, 0, Shortfall.TOO_SHORT)


@pytest.mark.parametrize("action", [Forfeit(1, "awarded"), Abort("moderator")])
def test_what_someone_else_ends_is_not_rated(action):
    assert not rating.counts(Match.to(5).after(Opening(((3, 1),))).after(action))


def assert_unaffected(files):
    games = list(single_games(files))
    assert sum(game.ending == Ending.DROPPED and min(game.turns) <= 4 for game in games) >= 4
    assert [worth for worth in evening(games) if worth.points < worth.stake] == []


def test_an_evening_of_a_strong_programs_games_is_unaffected():
    assert_unaffected(sorted((DATA / "selfplay").glob("*.mat")))


def test_an_evening_of_peoples_games_is_unaffected(shared):
    assert_unaffected(sorted((shared / "real-matches").glob("*-*")))
