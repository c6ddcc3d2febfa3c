"""GNU Backgammon IDs: a 14-character position ID, and a 12-character match ID."""

from base64 import b64decode, b64encode

from bot.formats.causes import ExportCause, IdCause
from bot.formats.errors import FormatError
from bot.rules import BAR, WIDELY_KNOWN, Cube, Position, Ruleset, Situation

# The match ID's fields in order from its lowest bit, with their widths.
_FIELDS = {
    "cube": 4, "owner": 2, "turn": 1, "crawford": 1, "state": 3, "to_act": 1, "doubled": 1,
    "resigned": 2, "first_die": 3, "second_die": 3, "length": 15, "score0": 15, "score1": 15,
    "no_jacoby": 1,
}  # fmt: skip
_CENTRED = 3
_PLAYING = 1


def position_id(position: Position) -> str:
    """Write the 14-character position ID.

    It has a 1 bit for each checker and a 0 after each point, the opponent's side first.
    """
    bits = "".join("1" * count + "0" for count in position.theirs[1:] + position.mine[1:])
    return _encode(int(bits[::-1], 2), 10)


def gnubg_id(situation: Situation) -> str:
    """Write the position ID and the match ID, joined by a colon. The player on roll is player 1.

    Raises FormatError if the match ID cannot hold the rules or the cube.
    """
    if situation.rules not in WIDELY_KNOWN:
        raise FormatError(ExportCause.RULES_NOT_IN_GNUBG_ID)
    cube, dice = situation.cube, situation.dice or (0, 0)
    if cube.value.bit_length() > 1 << _FIELDS["cube"]:
        raise FormatError(ExportCause.CUBE_TOO_HIGH, cube=cube.value)
    values = {
        "cube": cube.value.bit_length() - 1,
        "owner": _CENTRED if cube.owner is None else cube.owner == situation.turn,
        "turn": 1,
        "crawford": situation.crawford,
        "state": _PLAYING,
        "to_act": not situation.doubled,
        "doubled": situation.doubled,
        "first_die": max(dice),
        "second_die": min(dice),
        "length": situation.length,
        "score0": situation.score[1 - situation.turn],
        "score1": situation.score[situation.turn],
        "no_jacoby": not situation.rules.jacoby,
    }
    packed = 0
    for name, width in reversed(_FIELDS.items()):
        packed = packed << width | values.get(name, 0)
    return f"{position_id(situation.position)}:{_encode(packed, 9)}"


def read_position_id(text: str) -> Position:
    """Decode a position ID. Raises FormatError or PositionError if it gives no possible board."""
    counts = [len(run) for run in f"{_decode(text):080b}"[::-1].split("0")]
    if any(counts[2 * BAR :]):
        raise FormatError(IdCause.BEYOND_THE_BOARD)
    theirs, mine = (dict(enumerate(counts[at : at + BAR], 1)) for at in (0, BAR))
    position = Position.of(mine, theirs)
    if position_id(position) != text:
        raise FormatError(IdCause.BAD_LAST_CHARACTER)
    return position


def read_match_id(text: str, position: Position) -> Situation:
    """Decode a match ID, as the situation of this position."""
    packed, field = _decode(text), {}
    for name, width in _FIELDS.items():
        packed, field[name] = divmod(packed, 1 << width)
    dice = field["first_die"], field["second_die"]
    return Situation(
        position,
        field["turn"],
        dice if any(dice) else None,
        Cube(1 << field["cube"], field["owner"] if field["owner"] < 2 else None),
        bool(field["doubled"]),
        (field["score0"], field["score1"]),
        field["length"],
        bool(field["crawford"]),
        Ruleset(jacoby=not field["length"] and not field["no_jacoby"]),
    )


def _encode(number: int, size: int) -> str:
    return b64encode(number.to_bytes(size, "little")).decode().rstrip("=")


def _decode(text: str) -> int:
    return int.from_bytes(b64decode(text + "=="), "little")
