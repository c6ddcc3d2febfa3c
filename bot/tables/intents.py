"""What a player asks for, turned into an action once the table is in hand."""

from collections.abc import Callable, Sequence

from bot.rules import Draft, PlayError, Seat, Win, parse_play
from bot.rules.actions import Action, Forfeit, Move, Offer
from bot.tables import pace
from bot.tables.errors import RefusedError
from bot.tables.sitting import Sitting

Intent = Callable[[Sitting, Seat], Action]

roll: Intent = Sitting.roll


def plain(action: Callable[[Seat], Action]) -> Intent:
    """Double, take, drop, accept or refuse: all that the action needs is the seat."""
    return lambda sitting, seat: action(seat)


def typed(text: str) -> Intent:
    def move(sitting: Sitting, seat: Seat) -> Move:
        match = sitting.table.match
        return Move(seat, parse_play(text, match.situation.position, match.dice_for(seat)).steps)

    return move


def tapped(moves: Sequence[tuple[int, int]]) -> Intent:
    def move(sitting: Sitting, seat: Seat) -> Move:
        match = sitting.table.match
        if not (play := Draft.of(match.situation.position, match.dice_for(seat), moves).play):
            raise PlayError("That play is not finished yet.")
        return Move(seat, play.steps)

    return move


def offer(win: Win | None) -> Intent:
    return lambda sitting, seat: Offer(seat, win)


def concede(sitting: Sitting, seat: Seat) -> Forfeit:
    return Forfeit(seat, "conceded")


def claim(sitting: Sitting, seat: Seat) -> Forfeit:
    table = sitting.table
    if table.computer is not None:
        raise RefusedError("Games against the computer are not won on time.")
    if seat == table.match.situation.to_act:
        raise RefusedError("It is your turn: only the player who is waiting can claim on time.")
    if (left := pace.time_left(table, sitting.moment.now)) > 0:
        until = int(sitting.moment.unix_time + left)
        raise RefusedError(f"Your opponent still has time: it runs out <t:{until}:R>.")
    return Forfeit(1 - seat, "time")
