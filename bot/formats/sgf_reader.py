"""GNU Backgammon's and PlayStrategy's `.sgf`: a tree for each game, a node for each action.

White sits on the left.
"""

from collections import Counter

from msgspec.structs import replace

from bot.formats.causes import FileCause, PartCause, VariantCause
from bot.formats.errors import FormatError
from bot.formats.sgf_nodes import Node, read_games
from bot.formats.transcript import GameNotes, Note, Rolled, Transcript, variant_named
from bot.rules import (
    BAR,
    OFF,
    Cube,
    Dice,
    Ending,
    Position,
    PositionError,
    Ruleset,
    Seat,
    Situation,
    Variant,
)
from bot.rules.actions import Double, Drop, Take

_BACKGAMMON = "6"
_SEATS = {"W": 0, "B": 1}
_CUBE_ACTIONS: dict[str, type[Double | Take | Drop]] = {
    "double": Double,
    "take": Take,
    "drop": Drop,
}
_OPTIONS = {"crawford", "crawfordgame", "jacoby", "nocube"}  # any other rule names a variant
_NUMBER = r"\d{1,12}"
_ACTION = r"double|take|drop|\d\d(?:[a-y][a-z]){0,15}"
_RESULT = r"(?i)(?P<colour>[WB])\+(?P<points>\d{0,12})(?P<ending>[RTF]?)[a-z]*"
_WINS = {"1-0": 0, "0-1": 1}  # as PlayStrategy has them, with no points
_NO_RESULT = {"", "*", "?", "0", "1/2-1/2", "draw", "void"}
_ENDINGS = {"R": Ending.RESIGNED, "T": Ending.OUT_OF_TIME, "F": Ending.CONCEDED}
# PlayStrategy gives the starting board in a notation of its own.
_STARTS: dict[str, Variant] = {
    "5S,3,3s,1,5s,4,2S/5s,3,3S,1,5S,4,2s": "standard",
    "4S,3,3s,1,4s,3,2S,2S/4s,3,3S,1,4S,3,2s,2s": "nackgammon",
}
_LETTERS = "abcdefghijklmnopqrstuvwx"  # White's points 1 to 24
_POINTS = [
    {letter: point for point, letter in enumerate(letters, 1)} | {"y": BAR, "z": OFF}
    for letters in (_LETTERS, _LETTERS[::-1])
]


def read_sgf(text: str) -> Transcript | Situation:
    """Read the match in an `.sgf` file, or its position if that is all it holds."""
    match, games = Transcript(), read_games(text)
    roots = [nodes[0] for nodes in games]
    if any(root.text("GM") != _BACKGAMMON for root in roots):
        raise FormatError(FileCause.OTHER_GAME)
    # The format counts games from 1, but GNU Backgammon and its imitators count from 0.
    from_0 = roots[0].text("AP").startswith("GNU") or _match_info(roots[0]).get("game") == 0
    for nodes in games:
        _start_game(match, nodes[0], from_0)
        if len(games) == 1 and match.games[0].winner is None and _is_position(nodes):
            return _position(match, nodes)
        _read_actions(match, nodes)
    return match


def _start_game(match: Transcript, root: Node, from_0: bool) -> None:
    info = _match_info(root)
    rules = {rule.strip() for rule in root.text("RU").lower().split(":")}
    score = info.get("ws", 0), info.get("bs", 0)
    if not match.games:
        match.names = root.text("PW"), root.text("PB")
        match.length = info.get("length", 0)
        # At match point, a missing cube may only mean the Crawford game.
        no_cube = root.text("CO") == "n" and match.length - 1 not in score
        match.cube, match.jacoby = not (no_cube or "nocube" in rules), "jacoby" in rules
    number = info["game"] + from_0 if "game" in info else len(match.games) + 1
    if match.games and number <= match.games[-1].number:
        raise FormatError(FileCause.SEVERAL_MATCHES)
    game = GameNotes(number, score, crawford="crawfordgame" in rules)
    _read_result(game, root)
    match.start_game(game)
    if variant := _variant(root):
        match.set_up(Ruleset(variant=variant).start)


def _variant(root: Node) -> Variant | None:
    """Return the variant that a game names in its rules, its set-up or its starting board."""
    names = [rule for rule in root.text("RU").split(":") if rule.strip().lower() not in _OPTIONS]
    variants = [variant_named(name) for name in (*names, root.text("SU")) if name]
    if start := root.text("IP"):
        if start not in _STARTS:
            raise FormatError(VariantCause.SET_UP_POSITION)
        variants.append(_STARTS[start])
    return max(variants, key=lambda variant: variant != "standard", default=None)


def _match_info(root: Node) -> dict[str, int]:
    """Read the match's length, the game's number and the score. Other tags are ignored."""
    tags = root.matches(
        "MI", rf"(?i)(length|game|ws|bs) *: *({_NUMBER})|(?!(length|game|ws|bs)\b).*"
    )
    return {tag[1].lower(): int(tag[2]) for tag in tags if tag[1]}


def _read_result(game: GameNotes, root: Node) -> None:
    if (text := root.text("RE")) in _WINS:
        game.winner = _WINS[text]
    elif text.lower() not in _NO_RESULT and (result := root.match("RE", _RESULT)):
        game.winner, game.points = _SEATS[result["colour"].upper()], int(result["points"] or 0)
        game.ending = _ENDINGS.get(result["ending"].upper())


def _read_actions(match: Transcript, nodes: list[Node]) -> None:
    # Dice have a node of their own when they were entered by hand, or their play is not a legal
    # one. The next node then gives that play, or the board after it, unless nobody wrote it down.
    waiting: Rolled | None = None
    for node in nodes:
        if _cube(node, Cube()) != Cube():
            raise FormatError(VariantCause.SET_UP_POSITION)
        if board := _board(node):
            if waiting:
                match.add(replace(waiting, play=board.flipped() if waiting.seat else board))
            else:
                match.set_up(board)
            waiting = None
        elif node.text("AE"):  # checkers were taken off the board
            raise FormatError(VariantCause.SET_UP_POSITION)
        if (note := _note(node)) is None:
            continue
        if waiting and waiting.seat != note.seat:
            match.add(waiting)
        waiting = note if isinstance(note, Rolled) and note.play is None else None
        if not waiting:
            match.add(note)
    if waiting:
        match.add(waiting)


def _is_position(nodes: list[Node]) -> bool:
    """Whether a game is a board that was set up, with no more than the one decision on it."""
    actions = sum(bool(node.text("W") or node.text("B")) for node in nodes)
    return actions <= 1 and any(map(_board, nodes))


def _position(match: Transcript, nodes: list[Node]) -> Situation:
    board, cube = Situation().position, Cube()
    turn: Seat = 0
    dice: Dice | None = None
    doubled = False
    for node in nodes:
        board, cube = _board(node) or board, _cube(node, cube)
        if note := _note(node):
            doubled = not isinstance(note, Rolled)
            dice = note.dice if isinstance(note, Rolled) else None
            turn = 1 - note.seat if isinstance(note, Take | Drop) else note.seat
        elif player := node.match("PL", "[WB]"):
            turn = _SEATS[player[0]]
    return match.position(board, turn, dice, cube, doubled)


def _note(node: Node) -> Note | None:
    for colour, seat in _SEATS.items():
        if found := node.match(colour, _ACTION):
            if (action := found[0]) in _CUBE_ACTIONS:
                return _CUBE_ACTIONS[action](seat)
            points = [_POINTS[seat][letter] for letter in action[2:]]
            legs = tuple(zip(points[::2], points[1::2], strict=True))
            return Rolled(seat, (int(action[0]), int(action[1])), legs)
    if dice := node.match("DI", r"(\d)(\d)"):
        if not (player := node.match("PL", "[WB]")):
            raise FormatError(PartCause.NO_PLAYER, game=node.game)
        return Rolled(_SEATS[player[0]], (int(dice[1]), int(dice[2])), None)
    return None


def _cube(node: Node, cube: Cube) -> Cube:
    """Return the cube as the node leaves it. GNU Backgammon writes CP for the format's CO."""
    if value := node.match("CV", _NUMBER):
        cube = Cube(int(value[0]), cube.owner)
    # At a game's root, CP is its copyright.
    owner = node.text("CO") or node.text("CP")
    return Cube(cube.value, _SEATS.get(owner.upper())) if len(owner) == 1 else cube


def _board(node: Node) -> Position | None:
    """Read the board that the node sets up, if it does, as White sees it."""
    white, black = (
        Counter(_POINTS[seat][letter[0]] for letter in node.matches(f"A{colour}", "[a-z]"))
        for colour, seat in _SEATS.items()
    )
    try:
        return Position.of(white, black) if white or black else None
    except PositionError as error:
        raise FormatError(FileCause.IMPOSSIBLE_BOARD, game=node.game, error=error) from None
