"""What one picture of a board shows, apart from how it is drawn."""

from msgspec import Struct
from msgspec.structs import replace

from bot.render import board_words
from bot.render.names import COLOURS, Names, legible_name
from bot.rules import Draft, Ending, PlayError, Result, Seat, Situation, Steps, Turn
from bot.rules.plays import dice_to_play


class BoardView(Struct, frozen=True):
    situation: Situation  # with `play` made
    names: Names
    seat: Seat  # who is singled out: the player to act, or the winner
    status: str  # on a label beside that player's name
    play: Turn | None = None  # marked on the board
    dimmed: tuple[int, ...] = ()  # the dice of `situation` that are used up
    won: bool = False
    note: str = ""  # beside the other player's name, in place of the terms
    stopped: str = ""  # why a game that nobody won goes no further

    def name(self, seat: Seat) -> str:
        return legible_name(self.names[seat], COLOURS[seat])


def view_of(
    situation: Situation,
    names: Names,
    last_turn: Turn | None = None,
    draft: Steps = (),
    result: Result | None = None,
    cancelled: bool = False,
) -> BoardView:
    """The arguments mean what they do to `render_board`."""
    status = board_words.next_action(situation)
    view = BoardView(situation, names, situation.to_act, status, last_turn)
    if cancelled:
        return stopped(view, "Cancelled")
    if result:
        winnings = board_words.winnings(situation, result.points, result.win, result.ending)
        return won(view, result.winner, winnings, result.ending)
    if draft:
        return replace(played(view, draft), dimmed=_dice_used(situation, draft))
    return view


def played(view: BoardView, steps: Steps) -> BoardView:
    """With these steps of the roll made and marked."""
    before = view.situation
    if not before.dice:
        raise ValueError("A draft needs a situation with dice.")
    after = replace(before, position=before.position.after(steps))
    return replace(view, situation=after, play=Turn(before.turn, before.dice, steps))


def won(view: BoardView, winner: Seat, winnings: str, ending: Ending | None) -> BoardView:
    """With the ending beside the name of the player it is about. A file may not give one."""
    status = f"{board_words.WINNER_DID.get(ending, '')} {winnings}".lstrip()
    note = board_words.LOSER_DID.get(ending, "")
    return replace(_ended(view), seat=winner, status=status, note=note, won=True)


def stopped(view: BoardView, why: str) -> BoardView:
    return replace(_ended(view), seat=view.situation.turn, status="", stopped=why)


def _ended(view: BoardView) -> BoardView:
    return replace(view, situation=replace(view.situation, dice=None, doubled=False))


def _dice_used(situation: Situation, steps: Steps) -> tuple[int, ...]:
    """All but `Draft.dice_left`, which is slow to find for a double and not needed for one."""
    assert situation.dice
    dice = dice_to_play(situation.dice)
    if len(steps) > 1 or dice[0] == dice[1]:
        return dice[: len(steps)]
    try:
        left = Draft.of(situation.position, situation.dice, [steps[0][:2]]).dice_left
    except PlayError:  # a step that breaks the rules uses no die
        return ()
    return tuple(die for die in dice if die not in left)
