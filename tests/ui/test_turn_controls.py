"""Tapping, checked on the controls themselves so that every case can be covered quickly."""

import pytest
from msgspec.structs import replace

from bot.formats import read_match, read_position
from bot.rules import Draft, Match, Position, Situation, find_play, legal_plays
from bot.rules.actions import Move
from bot.store.records import Player, Table, Terms, Venue
from bot.ui.turn_controls import Focus, turn_rows, unspell
from tests.samples import DATA, cases


def offered(situation, moves, swap=False):
    """The draft after these taps, the taps on offer next, and the menu's plays."""
    players = [Player(1, "White"), Player(2, "Black")]
    table = Table(1, Terms(), Venue(1, 1), "", Match(situation, game=1), players)
    draft = Draft.of(situation.position, situation.dice, moves)
    rows = [row for row in turn_rows(table, Focus(draft, swap)) if row]
    controls = [control for row in rows for control in row]
    assert len(rows) <= 5
    assert max(map(len, rows)) <= 5
    assert len({control.custom_id for control in controls}) == len(controls)
    menu = [option.value for control in controls for option in getattr(control, "options", [])]
    assert len(menu) <= 25
    buttons = {c.label: c.custom_id.split(":") for c in controls if hasattr(c, "label")}
    taps = [tuple(unspell(to[3])) for label, to in buttons.items() if "→" in label]
    if not swap and any(label.endswith("first") for label in buttons):
        taps += offered(situation, moves, swap=True)[1]
    return draft, taps, menu


def reachable(situation):
    reached, seen, waiting = set(), set(), [()]
    while waiting:
        draft, taps, _ = offered(situation, waiting.pop())
        assert draft.play or taps, "a dead end"
        if draft.play:
            reached.add(draft.play)
        # Taps in another order lead to the same draft.
        fresh = {tuple(sorted(moves)): moves for moves in taps}
        waiting += [moves for key, moves in fresh.items() if key not in seen]
        seen.update(fresh)
    return reached


@pytest.mark.parametrize("part", range(4))
def test_every_legal_play_is_reachable_by_taps(part):
    for case in cases("legal-plays")[part::4]:
        situation = Situation(read_position(case["position"]).position, dice=tuple(case["dice"]))
        if case["plays"]:
            assert set(map(str, reachable(situation))) == set(case["plays"])


def test_thirty_steps_are_offered_one_die_at_a_time():
    spread = Situation(Position.of(dict.fromkeys(range(10, 25), 1), {24: 2}), dice=(2, 1))
    assert len(offered(spread, ())[1]) == 30
    assert reachable(spread) == set(legal_plays(spread.position, spread.dice))


def quickest(situation, play):
    """The fewest interactions that make this play: taps, then the menu or Confirm."""
    drafts = [()]
    for taps_made in range(5):
        shown = [offered(situation, moves) for moves in drafts]
        if any(play in draft.plays.values() and (menu or draft.play) for draft, _, menu in shown):
            return taps_made + 1
        drafts = [
            moves for draft, taps, _ in shown if play in draft.plays.values() for moves in taps
        ]
    raise AssertionError("unreachable")


def test_a_turn_takes_few_interactions():
    turns = interactions = 0
    for file in sorted((DATA / "selfplay").glob("*.mat")):
        for game in read_match(file.read_bytes()).games:
            for entry in (entry for entry in game.entries if isinstance(entry.action, Move)):
                now = entry.situation
                unrolled = replace(now, dice=None)
                turns += 1
                interactions += unrolled.may_double and entry is not game.entries[0]
                if len(legal_plays(now.position, now.dice)) > 1:
                    interactions += quickest(
                        now, find_play(now.position, now.dice, entry.action.steps)
                    )
    print(f"{interactions / turns:.3f} interactions a turn, over {turns} turns")
    assert interactions / turns <= 1.8
