"""eXtreme Gammon's XGID, which is written from the bottom player's side."""

import re

from bot.formats.causes import ExportCause, IdCause
from bot.formats.errors import FormatError
from bot.rules import (
    BAR,
    MAX_CUBE,
    WIDELY_KNOWN,
    Cube,
    Position,
    PositionCause,
    PositionError,
    Ruleset,
    Situation,
)

XGID = re.compile(
    r"(?<![-A-Za-z])(?P<board>[-A-Za-z]{26}):(?P<cube>\d{1,2}):(?P<owner>-1|0|1):(?P<turn>-?1)"
    r":(?P<dice>\d\d|[DBRdbr]):(?P<bottom>\d{1,5}):(?P<top>\d{1,5}):(?P<rule>\d):(?P<length>\d{1,5})"
    r"(?::(?P<limit>\d{1,2}))?(?!\d)",
    re.ASCII,
)
_BOTTOM = 1  # the bottom player's seat, as GNU Backgammon has it
_SEATS = {"1": _BOTTOM, "-1": 1 - _BOTTOM, "0": None}
_SIGNS = {seat: sign for sign, seat in _SEATS.items()}
_USUAL_CUBE_LIMIT = 10  # as a power of two, so a limit of 0 means no cube
_JACOBY = 1  # in money play, a bit of the field that otherwise marks the Crawford game


def xgid(situation: Situation) -> str:
    """Write the XGID of a situation. Raises FormatError if it cannot hold the rules."""
    if situation.rules not in WIDELY_KNOWN:
        raise FormatError(ExportCause.RULES_NOT_IN_XGID)
    position = situation.seen_by(_BOTTOM)
    bottom, top = (0, *position.mine[1:]), (*position.theirs[:0:-1], 0)
    board = "".join(
        chr(ord("A") + mine - 1) if mine else chr(ord("a") + theirs - 1) if theirs else "-"
        for mine, theirs in zip(bottom, top, strict=True)
    )
    doublings = situation.cube.value.bit_length() - 1
    fields = (
        board,
        doublings,
        _SIGNS[situation.cube.owner],
        _SIGNS[situation.turn],
        "D" if situation.doubled else "".join(map(str, situation.dice or (0, 0))),
        situation.score[_BOTTOM],
        situation.score[1 - _BOTTOM],
        int(situation.crawford if situation.length else situation.rules.jacoby),
        situation.length,
        max(doublings, _USUAL_CUBE_LIMIT) if situation.rules.cube else 0,
    )
    return "XGID=" + ":".join(map(str, fields))


def read_xgid(field: re.Match[str]) -> Situation:
    """Read the situation from the fields that the `XGID` pattern found."""
    dice, length, rule = field["dice"].upper(), int(field["length"]), int(field["rule"])
    if dice in "BR":
        raise FormatError(IdCause.BEAVER)
    if (cube := 1 << int(field["cube"])) > MAX_CUBE:
        raise FormatError(IdCause.CUBE_TOO_HIGH, limit=MAX_CUBE)
    position, turn = read_board(field["board"]), _BOTTOM
    if field["turn"] != _SIGNS[_BOTTOM]:
        position, turn = position.flipped(), 1 - _BOTTOM
    has_cube = field["limit"] != "0" or cube > 1 or dice == "D"
    return Situation(
        position,
        turn,
        None if dice in ("D", "00") else (int(dice[0]), int(dice[1])),
        Cube(cube, _SEATS[field["owner"]]),
        dice == "D",
        (int(field["top"]), int(field["bottom"])),
        length,
        bool(length) and rule == 1,
        Ruleset(has_cube, jacoby=has_cube and not length and bool(rule & _JACOBY)),
    )


def read_board(board: str) -> Position:
    """The position in an XGID's 26 characters, as the bottom player sees it."""
    if board[0].isupper() or board[BAR].islower():
        raise PositionError(PositionCause.WRONG_BAR)
    bottom = {at: ord(mark) - ord("A") + 1 for at, mark in enumerate(board) if mark.isupper()}
    top = {BAR - at: ord(mark) - ord("a") + 1 for at, mark in enumerate(board) if mark.islower()}
    return Position.of(bottom, top)
