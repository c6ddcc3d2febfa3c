"""eXtreme Gammon's XGID, which is written from the bottom player's side."""

import re

from bot.formats.errors import FormatError
from bot.rules import BAR, MAX_CUBE, Cube, Position, Situation

_XGID = re.compile(
    r"(?<![-A-Za-z])(?P<board>[-A-Za-z]{26}):(?P<cube>\d{1,2}):(?P<owner>-1|0|1):(?P<turn>-?1)"
    r":(?P<dice>\d\d|[DBRdbr]):(?P<bottom>\d{1,5}):(?P<top>\d{1,5}):(?P<rule>\d):(?P<length>\d{1,5})"
    r"(?!\d)",
    re.ASCII,
)
_BOTTOM = 1  # the bottom player's seat, as GNU Backgammon has it
_SEATS = {"1": _BOTTOM, "-1": 1 - _BOTTOM, "0": None}
_SIGNS = {seat: sign for sign, seat in _SEATS.items()}
_USUAL_CUBE_LIMIT = 10  # as a power of two


def xgid(situation: Situation) -> str:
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
        int(situation.crawford),
        situation.length,
        max(doublings, _USUAL_CUBE_LIMIT),
    )
    return "XGID=" + ":".join(map(str, fields))


def read_xgid(text: str) -> Situation:
    if not (field := _XGID.search(text)):
        raise FormatError(
            "That XGID is incomplete. It has 26 characters for the board, then the cube, its owner,"
            " the turn, the dice, both scores, Crawford and the match length, joined by colons."
        )
    board, dice = field["board"], field["dice"].upper()
    if board[0].isupper() or board[BAR].islower():
        raise FormatError("That XGID has a player's checkers on their opponent's bar.")
    if dice in "BR":
        raise FormatError("That XGID is of a beaver or raccoon, which are not played here.")
    if (cube := 1 << int(field["cube"])) > MAX_CUBE:
        raise FormatError(f"That XGID's cube is above {MAX_CUBE}.")
    bottom = {at: ord(mark) - ord("A") + 1 for at, mark in enumerate(board) if mark.isupper()}
    top = {BAR - at: ord(mark) - ord("a") + 1 for at, mark in enumerate(board) if mark.islower()}
    on_roll = field["turn"] == _SIGNS[_BOTTOM]
    length = int(field["length"])
    return Situation(
        Position.of(bottom, top) if on_roll else Position.of(top, bottom),
        _BOTTOM if on_roll else 1 - _BOTTOM,
        None if dice in ("D", "00") else (int(dice[0]), int(dice[1])),
        Cube(cube, _SEATS[field["owner"]]),
        dice == "D",
        (int(field["top"]), int(field["bottom"])),
        length,
        # In money play this field holds the Jacoby and beaver rules instead.
        bool(length) and field["rule"] == "1",
    )
