"""What happened in a match, in words."""

from itertools import zip_longest

from bot.chat import text
from bot.language import Language
from bot.model import Event, LiveMatch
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

_MOST_EVENTS = 6  # keeps the longest run of automatic turns well inside a message
_LONGEST_REASON = 200
_WINS = {Win.SINGLE: "single game", Win.GAMMON: "gammon", Win.BACKGAMMON: "backgammon"}
_FORFEITS = {
    "conceded": "conceded",
    "time": "ran out of time",
    "left": "left",
    "deadline": "kept the other waiting longer before the round's deadline",
    "awarded": "loses by a ruling in the tournament",
}


def narrate(lang: Language, live: LiveMatch, events: list[Event]) -> list[str]:
    """Of a long run, only the first event, the last few and each game's result are told."""
    told = [
        event
        for event, after in zip_longest(events, events[1:])
        if not (isinstance(event.action, Roll) and after and isinstance(after.action, Move))
    ]
    lines: list[str] = []
    for number, event in enumerate(told):
        if not number or number > len(told) - _MOST_EVENTS or event.match.result:
            lines += [
                _tell(lang, live, event),
                *_lapse(lang, live, event),
                *_game_over(lang, live, event),
            ]
        elif lines[-1] != "…":
            lines.append("…")
    return lines


def tell_turn(lang: Language, live: LiveMatch, turn: Turn) -> str:
    who = text.seated(text.names(lang, live), turn.seat)
    if not turn.steps:
        return f"{who} rolled {text.roll(turn.dice)} and cannot move."
    hits = sum(step.hit for step in turn.steps)
    sent = f", sending {text.count(hits, 'checker')} to the bar" if hits else ""
    return f"{who} played {text.roll(turn.dice)}: `{write_steps(turn.steps)}`{sent}."


def tell_ending(lang: Language, live: LiveMatch) -> str:
    """How a finished match's last game ended."""
    if not (result := live.match.result):
        return "It was cancelled, with no result."
    winner, loser = (
        text.bold(text.names(lang, live)[seat]) for seat in (result.winner, 1 - result.winner)
    )
    return {
        "borne_off": f"{winner} bore off every checker first.",
        "dropped": f"{loser} dropped a double.",
        "resigned": f"{loser} resigned.",
        "conceded": f"{loser} conceded.",
        "out_of_time": f"{loser} ran out of time.",
        "awarded": f"It was awarded to {winner}.",
    }[result.ending]


def _tell(lang: Language, live: LiveMatch, event: Event) -> str:
    action, match = event.action, event.match
    if isinstance(action, Opening):
        return _opening(lang, live, event, action)
    if isinstance(action, Abort):
        return _abort(lang, live, event, action)
    who = text.seated(text.names(lang, live), action.seat)
    cube = match.situation.cube.value
    match action:
        case Roll(_, dice):
            return f"{who} rolled **{text.roll(dice)}**."
        case Move(_, steps):
            assert match.last_turn
            forced = " It was the only play." if steps and event.automatic else ""
            return tell_turn(lang, live, match.last_turn) + forced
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
        case Forfeit(_, "deadline" | "awarded" as cause):
            return f"{who} {_FORFEITS[cause]}."
        case Forfeit(_, cause):
            cost = "the match" if match.situation.length else "the most that could still be lost"
            return f"{who} {_FORFEITS[cause]}, which costs {cost}."


def _abort(lang: Language, live: LiveMatch, event: Event, abort: Abort) -> str:
    if abort.cause == "abandoned":
        first, second = map(text.bold, text.names(lang, live))
        return f"{first} and {second} have not played for a long time, so their match is closed."
    if abort.cause == "no_engine":
        return "The computer cannot play just now, so this game is cancelled."
    if not (by := event.moderation):
        return "A moderator stopped this match."
    reason = f" Their reason: {text.plain(by.reason, _LONGEST_REASON)}" if by.reason.strip() else ""
    return f"{text.bold(by.name)} stopped this match, as a moderator.{reason}"


def _lapse(lang: Language, live: LiveMatch, event: Event) -> list[str]:
    if event.lapsed is None:
        return []
    return [
        f"The offer from {text.bold(text.names(lang, live)[event.lapsed])} lapses, since play went on."
    ]


def _game_over(lang: Language, live: LiveMatch, event: Event) -> list[str]:
    now, result = event.match.situation, event.match.result
    if not result:
        return []
    if not now.length:
        return [_result(lang, live, result)]
    first, second = (
        f"{text.plain(text.names(lang, live)[seat])} **{now.score[seat]}**" for seat in (0, 1)
    )
    score = f"Score: {first}, {second}, in a match to {now.length}."
    return [score] if result.ending.is_forfeit else [_result(lang, live, result), score]


def _result(lang: Language, live: LiveMatch, result: Result) -> str:
    winner, points = (
        text.bold(text.names(lang, live)[result.winner]),
        text.count(result.points, "point"),
    )
    if result.ending.is_forfeit:
        return f"🏁 {winner} wins **{points}**."
    cube = f" × cube {result.cube}" if result.cube > 1 else ""
    return f"🏁 {winner} wins a {_WINS[result.win]}{cube}: **{points}**."


def _opening(lang: Language, live: LiveMatch, event: Event, opening: Opening) -> str:
    *ties, dice = opening.throws
    now = event.match.situation
    title = f"Game {event.match.game}" if now.length else "Opening throws"
    if event.match.game > 1:
        ahead = int(now.score[1] > now.score[0])
        state = (
            "level at"
            if now.score[0] == now.score[1]
            else f"{text.plain(text.names(lang, live)[ahead])} leading"
        )
        score = f", {state} {max(now.score)}-{min(now.score)}"
    else:
        score = ""
    crawford = " (Crawford game: no doubling)" if now.crawford else ""
    tied = f" (after ties of {', '.join(f'{die}-{die}' for die, _ in ties)})" if ties else ""
    first, second = (
        f"{text.seated(text.names(lang, live), seat)} threw {dice[seat]}" for seat in (0, 1)
    )
    return f"**{title}**{score}{crawford}: {first}, {second}{tied}."
