"""The few words on a board, shared with its alt text."""

from bot.rules import Ending, Situation, Win

# How a game ended: what comes before the winnings, and what comes after the loser's name.
WINNER_DID: dict[Ending | None, str] = {
    Ending.BORNE_OFF: "bore off:",
    Ending.CONCEDED: "wins",
    Ending.OUT_OF_TIME: "wins",
    Ending.AWARDED: "is awarded",
}
LOSER_DID: dict[Ending | None, str] = {
    Ending.DROPPED: "dropped the double",
    Ending.RESIGNED: "resigned",
    Ending.CONCEDED: "conceded",
    Ending.OUT_OF_TIME: "ran out of time",
}


def next_action(situation: Situation) -> str:
    """What the player to act must do."""
    return "to take or drop" if situation.doubled else "to move" if situation.dice else "to roll"


def terms(situation: Situation) -> str:
    """What is being played, with each rule that is not the usual one."""
    rules, length = situation.rules, situation.length
    variant = "" if rules.variant == "standard" else rules.variant.title()
    if situation.crawford:
        parts = [variant, "Crawford game"]
    elif length:
        parts = [f"{variant or 'Match'} to {length}"]
    else:
        parts = [variant or "Single game", "Jacoby rule" * rules.jacoby]
    parts.append("no cube" * (not situation.has_cube and not situation.crawford))
    return ", ".join(filter(None, parts))


def winnings(situation: Situation, points: int, win: Win, ending: Ending | None) -> str:
    """A forfeit is never called a gammon, since none was played out or agreed."""
    forfeit = ending is not None and ending.is_forfeit
    if forfeit and situation.length:
        return "the match"
    kind = "" if forfeit or win == Win.SINGLE else f"{win.name.lower()}, "
    return f"{kind}{points} point{'s' * (points != 1)}"
