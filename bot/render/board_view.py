"""What one picture of a board shows, apart from how it is drawn."""

from msgspec import Struct
from msgspec.structs import replace

from bot.render import board_words
from bot.render.names import COLOURS, Names, legible_name
from bot.rules import Dice, Result, Seat, Situation, Steps, Turn


class BoardView(Struct, frozen=True):
    situation: Situation  # with `play` made
    names: Names
    seat: Seat  # who is singled out: the player to act, or the winner
    status: str  # said beside their name
    play: Turn | None = None  # marked on the board
    dimmed: tuple[int, ...] = ()  # the dice of `situation` that are dimmed
    won: bool = False

    def name(self, seat: Seat) -> str:
        return legible_name(self.names[seat], COLOURS[seat])


def view_of(
    situation: Situation,
    names: Names,
    last_turn: Turn | None = None,
    draft: Steps = (),
    result: Result | None = None,
) -> BoardView:
    if result:
        ended = replace(situation, dice=None, doubled=False)
        return BoardView(
            ended, names, result.winner, board_words.winnings(result), last_turn, won=True
        )
    view = BoardView(
        situation, names, situation.to_act, board_words.next_action(situation), last_turn
    )
    if not draft:
        return view
    if not situation.dice:
        raise ValueError("A draft needs a situation with dice.")
    return replace(
        view,
        situation=replace(situation, position=situation.position.after(draft)),
        play=Turn(situation.turn, situation.dice, draft),
        dimmed=_used(situation.dice, draft),
    )


def to_play(dice: Dice) -> list[int]:
    """The larger die first, and four of a double."""
    return sorted(dice, reverse=True) * (2 if dice[0] == dice[1] else 1)


def _used(dice: Dice, steps: Steps) -> tuple[int, ...]:
    """The die that each step took: the smallest that reaches, since bearing off may waste some."""
    left, dimmed = sorted(to_play(dice)), []
    for step in steps:
        if die := next((die for die in left if die >= step.start - step.end), None):
            left.remove(die)
            dimmed.append(die)
    return tuple(dimmed)
