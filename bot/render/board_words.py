"""The few words on a board, shared with its alt text."""

from bot.rules import Result, Situation, Win


def next_action(situation: Situation) -> str:
    """What the player to act must do."""
    return "to take or drop" if situation.doubled else "to move" if situation.dice else "to roll"


def terms(situation: Situation) -> str:
    if situation.crawford:
        return "Crawford game"
    return f"Match to {situation.length}" if situation.length else "Single game"


def points(count: int) -> str:
    return f"{count} point{'s' * (count != 1)}"


def winnings(result: Result) -> str:
    kind = "" if result.win == Win.SINGLE else f"{result.win.name.lower()}, "
    return kind + points(result.points)


def has_cube(situation: Situation) -> bool:
    """The Crawford game and a match to 1 are played without it."""
    return not situation.crawford and situation.length != 1
