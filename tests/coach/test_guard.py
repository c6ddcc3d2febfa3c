from itertools import islice

import pytest
from msgspec.structs import replace

from bot.coach.guard import NEAR, Guard
from bot.coach.report import entries_of
from bot.formats import read_match
from bot.model import LiveMatch, Terms
from bot.rules import START, Match, Position, Situation, legal_plays
from tests.samples import DATA

MINE = {24: 1, 20: 2, 13: 3, 8: 2, 7: 2, 6: 3, 4: 2}
THEIRS = {22: 2, 13: 4, 9: 1, 8: 2, 6: 4, 3: 2}
MIDDLE = Situation(Position.of(MINE, THEIRS), dice=(4, 4))


def playing(situation, rated=True):
    return LiveMatch(1, Terms(rated=rated), None, "", Match(situation, 1), [], None, 0)


def situations(number):
    record = read_match((DATA / f"selfplay/selfplay-{number:02}.mat").read_bytes())
    return [entry.situation for entry in entries_of(record)]


@pytest.mark.parametrize("moved", range(NEAR + 2))
def test_moving_a_few_checkers_does_not_get_past_it(moved):
    theirs = THEIRS | {13: 4 - min(moved, 3), 10: min(moved, 3)}
    theirs |= {6: 4 - max(moved - 3, 0), 2: max(moved - 3, 0)}
    asked, guard = Position.of(MINE, theirs), Guard([playing(MIDDLE)])
    assert guard.why_hidden(asked)
    assert guard.why_hidden(asked.flipped())


@pytest.mark.parametrize(("moved", "hidden"), [(NEAR - 1, True), (NEAR, False)])
def test_a_board_that_differs_enough_on_both_sides_is_another_board(moved, hidden):
    mine, theirs = MINE | {24: 0, 23: 1}, THEIRS | {13: 4 - moved, 10: moved}
    assert bool(Guard([playing(MIDDLE)]).why_hidden(Position.of(mine, theirs))) == hidden


def test_in_a_race_the_other_side_makes_no_difference():
    mine = {13: 2, 11: 1, 9: 2, 8: 2, 7: 1, 6: 3, 5: 2, 4: 2}
    guard = Guard([playing(Situation(Position.of(mine, {6: 5, 5: 5, 4: 5}), dice=(6, 2)))])
    assert guard.why_hidden(Position.of(mine | {4: 1, 3: 1}, {3: 5, 2: 5, 1: 5}))


def test_a_board_cannot_be_edited_back_into_the_opening():
    mine = {24: 1, 21: 1, 13: 4, 9: 1, 8: 2, 6: 4, 5: 2}
    theirs = {24: 1, 22: 1, 13: 3, 11: 1, 10: 1, 8: 3, 6: 5}
    guard = Guard([playing(Situation(Position.of(mine, theirs), dice=(6, 4)))])
    assert guard.why_hidden(Position.of(mine, theirs | {13: 4, 11: 0}))


def test_it_covers_what_the_roll_leads_to():
    guard = Guard([playing(MIDDLE)])
    assert all(
        guard.why_hidden(play.result.flipped()) for play in legal_plays(MIDDLE.position, (4, 4))
    )


def test_the_first_moves_are_exempt_but_still_count_as_help():
    for now in islice(situations(3), 3):
        unrated = playing(now, rated=False)
        guard = Guard([playing(now), unrated])
        assert not guard.why_hidden(now.position)
        assert guard.helped_by(now.position) == [unrated]


def test_an_unrated_match_hides_nothing():
    guard = Guard([playing(replace(MIDDLE, dice=None), rated=False)])
    assert not guard.why_hidden(MIDDLE.position)
    assert not guard.helped_by(START)


def test_it_seldom_hides_anything_of_another_match():
    guards = [Guard([playing(now)]) for now in situations(3)[::12]]
    others = situations(10)
    hidden = [bool(guard.why_hidden(now.position)) for guard in guards for now in others]
    assert sum(hidden) < len(hidden) / 200
