"""A board in words, for those who cannot see its picture."""

from bot.render import board_words
from bot.render.board_view import view_of
from bot.render.names import COLOURS, Names
from bot.rules import BAR, OFF, Result, Seat, Situation, Steps, write_steps

_LONGEST_NAME = 32


def describe_board(
    situation: Situation,
    *,
    names: Names = COLOURS,
    viewer: Seat | None = None,
    draft: Steps = (),
    result: Result | None = None,
) -> str:
    """Alt text of at most 1024 characters, with every point in the viewer's numbers."""
    viewer = situation.to_act if viewer is None else viewer
    view = view_of(situation, names, draft=draft, result=result)
    now, seat = view.situation, COLOURS[view.seat]
    sentences = [
        f"Backgammon board, in {COLOURS[viewer]}'s point numbers",
        f"{seat} wins: {view.status}" if result else f"{seat} {view.status}{_dice(now)}",
        f"Moved so far: {write_steps(draft)}" if draft and not result else "",
        *(_side(now, names[each], each, viewer) for each in (viewer, 1 - viewer)),
        _cube(now),
        _score(now),
    ]
    return ". ".join(filter(None, sentences)) + "."


def _dice(situation: Situation) -> str:
    return f" {max(situation.dice)}-{min(situation.dice)}" if situation.dice else ""


def _side(situation: Situation, name: str, seat: Seat, viewer: Seat) -> str:
    position, colour = situation.seen_by(seat), COLOURS[seat]
    places = [
        f"{checkers} {_place(point, seat == viewer)}"
        for point, checkers in reversed(list(enumerate(position.mine)))
        if checkers
    ]
    name = " ".join(name[:_LONGEST_NAME].split())
    who = colour if name in ("", colour) else f"{colour} ({name})"
    return f"{who}, {position.pips[0]} pips: {', '.join(places)}"


def _place(point: int, own_numbers: bool) -> str:
    number = point if own_numbers else BAR - point
    return {BAR: "on the bar", OFF: "borne off"}.get(point, f"on {number}")


def _cube(situation: Situation) -> str:
    cube = situation.cube
    if situation.doubled:
        return f"{COLOURS[situation.turn]} doubles to {2 * cube.value}"
    if not board_words.has_cube(situation):
        return "No cube"
    place = "in the middle" if cube.owner is None else f"owned by {COLOURS[cube.owner]}"
    return f"Cube at {cube.value}, {place}"


def _score(situation: Situation) -> str:
    if not situation.length:
        return board_words.terms(situation)
    white, black = situation.score
    crawford = ". Crawford game" * situation.crawford
    return f"Match to {situation.length}: White {white}, Black {black}{crawford}"
