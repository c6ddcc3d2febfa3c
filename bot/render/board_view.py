"""What one picture of a board shows, apart from how it is drawn."""

from msgspec import Struct
from msgspec.structs import replace

from bot.language import Language
from bot.render import board_words
from bot.render.names import Names, colour_names, legible_name
from bot.rules import Draft, Ending, PlayError, Result, Seat, Situation, Steps, Turn, Win
from bot.rules.plays import dice_to_play


class BoardView(Struct, frozen=True):
    lang: Language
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
        return legible_name(self.names[seat], colour_names(self.lang)[seat])


def view_of(
    lang: Language,
    situation: Situation,
    names: Names,
    last_turn: Turn | None = None,
    draft: Steps = (),
    result: Result | None = None,
    cancelled: bool = False,
) -> BoardView:
    """Decide what a board shows. The arguments are those of `render_board`."""
    status = board_words.next_action(lang, situation)
    view = BoardView(lang, situation, names, situation.to_act, status, last_turn)
    if cancelled:
        return stopped(view, lang.say("Cancelled"))
    if result:
        return won(view, result.winner, result.points, result.win, result.ending)
    if draft:
        return replace(after_steps(view, draft), dimmed=_dice_used(situation, draft))
    return view


def after_steps(view: BoardView, steps: Steps) -> BoardView:
    """Make these steps of the roll, and mark them on the board."""
    before = view.situation
    if not before.dice:
        raise ValueError("A draft needs a situation with dice.")
    after = replace(before, position=before.position.after(steps))
    return replace(view, situation=after, play=Turn(before.turn, before.dice, steps))


def won(view: BoardView, winner: Seat, points: int, win: Win, ending: Ending | None) -> BoardView:
    """Show who won, what and how. The ending is None for a game from a file that gives none."""
    status = board_words.winnings(view.lang, view.situation, points, win, ending)
    note = board_words.how_lost(view.lang, ending)
    return replace(_ended(view), seat=winner, status=status, note=note, won=True)


def stopped(view: BoardView, why: str) -> BoardView:
    """Show why a game ended with no winner."""
    return replace(_ended(view), seat=view.situation.turn, status="", stopped=why)


def _ended(view: BoardView) -> BoardView:
    return replace(view, situation=replace(view.situation, dice=None, doubled=False))


def _dice_used(situation: Situation, steps: Steps) -> tuple[int, ...]:
    """Find the dice that the steps used. `Draft` is slow, so it is asked only when in doubt."""
    assert situation.dice
    dice = dice_to_play(situation.dice)
    if len(steps) > 1 or dice[0] == dice[1]:
        return dice[: len(steps)]
    try:
        left = Draft.of(situation.position, situation.dice, [steps[0][:2]]).dice_left
    except PlayError:  # a step that breaks the rules uses no die
        return ()
    return tuple(die for die in dice if die not in left)
