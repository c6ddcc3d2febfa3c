"""Tapping, checked on the controls themselves so that every case can be covered quickly."""

import pytest
from msgspec.structs import replace

from bot.chat.address import read_address
from bot.chat.messages.move_controls import MoveAddress, move_rows
from bot.formats import read_match, read_position
from bot.language import ENGLISH
from bot.rules import Draft, Position, Situation, find_play, legal_plays
from bot.rules.actions import Move
from tests.samples import DATA, cases


class AnyMove(MoveAddress, frozen=True, tag="AnyMove"):
    pass


def read(control, *chosen):
    return read_address({"AnyMove": AnyMove}, control.custom_id, chosen or None)


def rows_for(situation, moves, first_die=0):
    draft = Draft.of(situation.position, situation.dice, moves)
    rows = [row for row in move_rows(ENGLISH, draft, situation.dice, AnyMove(), first_die) if row]
    assert len(rows) <= 5
    assert max(map(len, rows)) <= 5
    assert len({control.custom_id for row in rows for control in row}) == sum(map(len, rows))
    return draft, rows


def offered(situation, moves, first_die=0, seen=()):
    """The draft after these taps, the taps that can be reached next, and the menus' plays."""
    draft, rows = rows_for(situation, moves, first_die)
    controls = [control for row in rows for control in row]
    assert all(len(getattr(control, "options", [])) <= 25 for control in controls)
    menu = [read(c, option.value).moves for c in controls for option in getattr(c, "options", [])]
    taps = [tuple(read(c).moves) for c in controls if "→" in getattr(c, "label", "")]
    for die in {read(control).first_die for control in controls} - {0, *seen}:
        taps += offered(situation, moves, die, (*seen, die))[1]
    return draft, list(dict.fromkeys(taps)), menu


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


def situations(part, parts):
    for case in cases("legal-plays")[part::parts]:
        if case["plays"]:
            position = read_position(case["position"]).position
            yield Situation(position, dice=tuple(case["dice"])), set(case["plays"])


@pytest.mark.parametrize("part", range(4))
def test_every_legal_play_is_reachable_by_taps(part):
    for situation, plays in situations(part, 8):
        assert set(map(str, reachable(situation))) == plays


def test_the_menus_hold_every_play_or_none():
    for now, plays in situations(0, 8):
        menu = offered(now, ())[2]
        listed = [str(Draft.of(now.position, now.dice, moves).play) for moves in menu]
        assert sorted(listed) == (sorted(plays) if len(plays) <= 100 else [])


def test_thirty_steps_are_offered_one_die_at_a_time():
    spread = Situation(Position.of(dict.fromkeys(range(10, 25), 1), {24: 2}), dice=(2, 1))
    assert len(offered(spread, ())[1]) == 30
    assert reachable(spread) == set(legal_plays(spread.position, spread.dice))


def test_confirm_never_appears_in_the_row_of_the_step_that_was_tapped():
    """Whether the chat holds a message's top or its bottom still as it is edited."""
    for now, _ in situations(0, 4):
        moves, (draft, rows) = (), rows_for(now, ())
        while not draft.play:
            steps = [
                (n, c) for n, row in enumerate(rows) for c in row if "→" in getattr(c, "label", "")
            ]
            if not steps:
                draft, rows = rows_for(now, moves, max(draft.dice_left))
                continue
            (tapped, control), before = steps[0], len(rows)
            moves = read(control).moves
            draft, rows = rows_for(now, moves)
        assert rows[0][0].label == "Confirm"
        assert tapped != 0
        assert before - tapped != len(rows)


def quickest(situation, play):
    """The fewest taps that make this play. A menu takes two: one opens it, and one chooses."""
    drafts = [()]
    for steps in range(5):
        shown = [offered(situation, moves) for moves in drafts]
        leading = [each for each in shown if play in each[0].plays.values()]
        if any(draft.play for draft, _, _ in leading):
            return steps + 1
        if any(menu for _, _, menu in leading):
            return min(steps + 2, len(play.steps) + 1)
        drafts = [moves for _, taps, _ in leading for moves in taps]
    raise AssertionError("unreachable")


def test_a_turn_takes_few_taps_and_nearly_always_has_a_menu():
    turns = taps = rolls = keeps = choices = with_menu = 0
    for file in sorted((DATA / "selfplay").glob("*.mat")):
        for game in read_match(file.read_bytes()).games:
            plays = [entry for entry in game.entries if isinstance(entry.action, Move)]
            asked = [e.action.seat for e in plays[1:] if replace(e.situation, dice=None).may_double]
            turns, rolls, keeps = turns + len(plays), rolls + len(asked), keeps + len(set(asked))
            for entry in plays:
                now = entry.situation
                if len(legal_plays(now.position, now.dice)) > 1:
                    taps += quickest(now, find_play(now.position, now.dice, entry.action.steps))
                    choices += 1
                    with_menu += any(hasattr(row[0], "options") for row in rows_for(now, ())[1])
    print(
        f"Over {turns} turns: {(taps + keeps) / turns:.2f} taps a turn with Keep rolling, and"
        f" {(taps + rolls) / turns:.2f} without. {with_menu / choices:.1%} of choices have a menu."
    )
    assert (taps + keeps) / turns <= 2
    assert with_menu / choices >= 0.95
