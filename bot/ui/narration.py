"""What just happened at a table, in words."""

from itertools import pairwise

from bot.rules import Result, Turn, Win, write_steps
from bot.rules.actions import (
    Abort,
    Accept,
    Double,
    Drop,
    Forfeit,
    Move,
    Offer,
    Opening,
    Refuse,
    Roll,
    Take,
)
from bot.store.records import Event, Table
from bot.tables.showing import Scene
from bot.ui import text

_MOST_LINES = 6  # keeps the longest run of blocked rolls well inside a message
_WINS = {Win.SINGLE: "single game", Win.GAMMON: "gammon", Win.BACKGAMMON: "backgammon"}
_FORFEITS = {"conceded": "conceded", "time": "ran out of time", "left": "left"}
_ABORTS = {
    "moderator": "A moderator stopped this match.",
    "abandoned": "Nobody has played here for a long time, so this match is closed.",
}


def narrate(table: Table, scene: Scene) -> list[str]:
    # A roll is told together with its play, when the scene has both.
    told = [
        event
        for event, after in pairwise(scene)
        if not (isinstance(event.action, Roll) and isinstance(after.action, Move))
    ] + [scene[-1]]
    lines = [_tell(table, event) for event in told]
    if len(lines) > _MOST_LINES:
        lines[1 : 2 - _MOST_LINES] = ["…"]
    return lines


def tell_turn(table: Table, turn: Turn) -> str:
    who = text.seated(table.names, turn.seat)
    if not turn.steps:
        return f"{who} rolled {text.roll(turn.dice)} and cannot move."
    hits = sum(step.hit for step in turn.steps)
    sent = f", sending {text.count(hits, 'checker')} to the bar" if hits else ""
    return f"{who} played {text.roll(turn.dice)}: `{write_steps(turn.steps)}`{sent}."


def tell_result(table: Table, result: Result) -> str:
    cube = f" × cube {result.cube}" if result.cube > 1 else ""
    winner = text.bold(table.names[result.winner])
    return (
        f"🏁 {winner} wins a {_WINS[result.win]}{cube}: **{text.count(result.points, 'point')}**."
    )


def _tell(table: Table, event: Event) -> str:
    action, match = event.action, event.match
    if isinstance(action, Opening):
        return _opening(table, event, action)
    if isinstance(action, Abort):
        return _ABORTS[action.cause]
    who = text.seated(table.names, action.seat)
    cube = match.situation.cube.value
    match action:
        case Roll(_, dice):
            return f"{who} rolled **{text.roll(dice)}**."
        case Move(_, steps):
            assert match.last_turn
            forced = " It was the only play." if steps and event.automatic else ""
            return tell_turn(table, match.last_turn) + forced
        case Double():
            return f"{who} doubles to **{2 * cube}**."
        case Take():
            return f"{who} takes, and owns the cube at **{cube}**."
        case Drop():
            return f"{who} drops."
        case Offer(_, None):
            return f"{who} offers to cancel the match, with no result."
        case Offer(_, win):
            assert win
            points = text.count(win * cube, "point")
            return f"{who} offers to give up this game as a {_WINS[win]}, for **{points}**."
        case Accept():
            return f"{who} accepts the resignation." if match.result else f"{who} agrees to cancel."
        case Refuse(seat):
            return f"{who} {'withdraws' if seat == match.offered[-1] else 'refuses'} the offer."
        case Forfeit(_, cause):
            cost = "the match" if match.situation.length else "the most that could still be lost"
            return f"{who} {_FORFEITS[cause]}, which costs {cost}."


def _opening(table: Table, event: Event, opening: Opening) -> str:
    *ties, dice = opening.throws
    now = event.match.situation
    title = f"Game {event.match.game}" if now.length else "Opening throws"
    crawford = " (Crawford game: no doubling)" if now.crawford else ""
    tied = f" (after ties of {', '.join(f'{die}-{die}' for die, _ in ties)})" if ties else ""
    first, second = (f"{text.seated(table.names, seat)} threw {dice[seat]}" for seat in (0, 1))
    return f"**{title}**{crawford}: {first}, {second}{tied}."
