"""A board in words, for those who cannot see its picture."""

from bot.language import Language
from bot.render import board_words
from bot.render.board_view import played, view_of
from bot.render.names import COLOURS, Names, isolated
from bot.rules import BAR, OFF, Ending, Result, Seat, Situation, Steps, write_steps

_LONGEST_NAME = 32


def describe_board(
    lang: Language,
    situation: Situation,
    *,
    names: Names = COLOURS,
    viewer: Seat | None = None,
    draft: Steps = (),
    result: Result | None = None,
    cancelled: bool = False,
) -> str:
    """Alt text of at most 1024 characters, with every point in the viewer's numbers."""
    viewer = situation.to_act if viewer is None else viewer
    view = view_of(situation, names, result=result, cancelled=cancelled)
    if cancelled:
        state = ["Cancelled, with no result"]
    elif result:
        state = _ending(situation, result)
    else:
        state = [f"{COLOURS[view.seat]} {view.status}{_dice(situation)}"]
        if draft:
            view = played(view, draft)
            state.append(f"Moved so far: {write_steps(draft)}")
    now = view.situation
    sentences = [
        f"Backgammon board, in {COLOURS[viewer]}'s point numbers",
        *state,
        *(_side(now, names[each], each, viewer) for each in (viewer, 1 - viewer)),
        _cube(now),
        _score(now),
    ]
    return ". ".join(filter(None, sentences)) + "."


def _ending(situation: Situation, result: Result) -> list[str]:
    winner, loser = COLOURS[result.winner], COLOURS[1 - result.winner]
    winnings = board_words.winnings(situation, result.points, result.win, result.ending)
    if result.ending in board_words.LOSER_DID:
        how = f"{loser} {board_words.LOSER_DID[result.ending]}"
    elif result.ending == Ending.AWARDED:
        how = "The win was awarded"
    else:
        how = f"{winner} bore off every checker"
    wins = "wins" if result.ending.is_forfeit else "wins:"
    return [how, f"{winner} {wins} {winnings}"]


def _dice(situation: Situation) -> str:
    return f" {max(situation.dice)}-{min(situation.dice)}" if situation.dice else ""


def _side(situation: Situation, name: str, seat: Seat, viewer: Seat) -> str:
    position, colour = situation.seen_by(seat), COLOURS[seat]
    places = [
        f"{checkers} {_place(point, seat == viewer)}"
        for point, checkers in reversed(list(enumerate(position.mine)))
        if checkers
    ]
    name = isolated(" ".join(name[:_LONGEST_NAME].split()))
    who = colour if name in ("", colour) else f"{colour} ({name})"
    return f"{who}, {position.pips[0]} pips: {', '.join(places)}"


def _place(point: int, own_numbers: bool) -> str:
    number = point if own_numbers else BAR - point
    return {BAR: "on the bar", OFF: "borne off"}.get(point, f"on {number}")


def _cube(situation: Situation) -> str:
    cube = situation.cube
    if situation.doubled:
        return f"{COLOURS[situation.turn]} doubles to {situation.after_take().cube.value}"
    if not situation.has_cube:
        return ""  # the terms say so
    place = "in the middle" if cube.owner is None else f"owned by {COLOURS[cube.owner]}"
    return f"Cube at {cube.value}, {place}"


def _score(situation: Situation) -> str:
    terms = board_words.terms(situation)
    if not situation.length:
        return terms
    if situation.crawford:  # where the terms leave the length to the picture's score
        terms += f" of a match to {situation.length}"
    white, black = situation.score
    return f"{terms}: White {white}, Black {black}"
