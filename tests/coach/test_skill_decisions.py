from itertools import pairwise

import pytest

from bot.coach.guard import Guard
from bot.coach.skill import skill_losses
from bot.engine import Verdict
from bot.formats import read_match
from bot.model import LiveMatch, Terms
from bot.model.performance import Losses
from bot.rules import Match
from bot.rules.actions import Move
from tests.samples import DATA

MISTAKE = Verdict(0.5, play_loss=0.25)


@pytest.fixture(scope="module")
def games():
    return read_match((DATA / "selfplay/selfplay-03.mat").read_bytes()).games


def counted(entries):
    """Whether each entry adds a decision to Skill, in a match that stops right after it."""
    totals = (skill_losses(entries[:end], [MISTAKE] * end) for end in range(len(entries) + 1))
    return [before != after for before, after in pairwise(totals)]


def hides(playing, asked):
    live = LiveMatch(1, Terms(), None, "", Match(playing.situation, 1), [], None, 0)
    return bool(Guard([live]).why_hidden(asked.situation.position))


def test_a_decision_counts_just_if_the_guard_hid_it_then_and_during_the_play_before(games):
    entries = [entry for game in games[:3] for entry in game.entries[:14]]
    expected, last_play = [], entries[0]
    for entry in entries:
        expected.append(hides(entry, entry) and hides(last_play, entry))
        if isinstance(entry.action, Move):
            last_play = entry
    assert counted(entries) == expected
    assert set(expected) == {True, False}


def test_a_play_and_the_choice_not_to_double_are_two_decisions_of_their_own_seat(games):
    entries = games[0].entries[:12]
    verdicts = [*[Verdict(0.5)] * 11, Verdict(0.5, play_loss=0.25, cube_loss=0.5)]
    by_seat, seat = skill_losses(entries, verdicts), entries[-1].action.seat
    assert (by_seat[seat], by_seat[1 - seat]) == (Losses(2, 0.75), Losses())
