"""GNU Backgammon's `.sgf`: a tree for each game, a node for each action. White sits on the left."""

import re
from collections import Counter

from sgfmill import sgf_grammar  # type: ignore[import-untyped, unused-ignore]

from bot.formats.causes import FileCause, VariantCause
from bot.formats.errors import FormatError
from bot.formats.transcript import GameNotes, Rolled, Transcript
from bot.rules import BAR, CHECKERS, OFF, Ending, Position, Seat
from bot.rules.actions import Double, Drop, Take

SGF_START = re.compile(r"\(\s*;\s*[A-Z]{2}\[")

_Node = dict[str, list[bytes]]

_BACKGAMMON = "6"
_MOST_MARKS = 200_000  # an analysed move takes about 20
_SEATS = {"W": 0, "B": 1}
_CUBE_ACTIONS: dict[str, type[Double | Take | Drop]] = {
    "double": Double,
    "take": Take,
    "drop": Drop,
}
_RESULT = re.compile(r"([WB])\+(\d{1,12})(R?)")
_LETTERS = "abcdefghijklmnopqrstuvwx"  # White's points 1 to 24
_POINTS = [
    {letter: point for point, letter in enumerate(letters, 1)} | {"y": BAR, "z": OFF}
    for letters in (_LETTERS, _LETTERS[::-1])
]


def read_sgf(text: str) -> Transcript:
    # sgfmill holds every token in memory, so they are counted first.
    if sum(map(text.count, ";([\\")) > _MOST_MARKS:
        raise FormatError(FileCause.TOO_MUCH_DATA)
    match = Transcript()
    for tree in sgf_grammar.parse_sgf_collection(text.encode()):
        root, *nodes = sgf_grammar.main_sequence_iter(tree)
        _start_game(match, root)
        _read_actions(match, nodes)
    return match


def _start_game(match: Transcript, root: _Node) -> None:
    if _text(root, "GM") != _BACKGAMMON:
        raise FormatError(FileCause.OTHER_GAME)
    info = {key: int(value) for key, value in map(sgf_grammar.parse_compose, root.get("MI", []))}
    rules = _text(root, "RU").split(":")
    if any(rule.startswith("Hypergammon") for rule in rules):
        raise FormatError(VariantCause.HYPERGAMMON)
    if not match.games:
        match.names = _text(root, "PW"), _text(root, "PB")
        match.length = info.get(b"length", 0)
        match.cube, match.jacoby = "NoCube" not in rules, "Jacoby" in rules
        match.variant = "nackgammon" if "Nackgammon" in rules else "standard"
    number = info.get(b"game", len(match.games)) + 1
    if match.games and number <= match.games[-1].number:
        raise FormatError(FileCause.SEVERAL_MATCHES)
    score = info.get(b"ws", 0), info.get(b"bs", 0)
    game = GameNotes(number, score, crawford="CrawfordGame" in rules)
    if result := _RESULT.match(_text(root, "RE")):
        game.winner, game.points = _SEATS[result[1]], int(result[2])
        game.ending = Ending.RESIGNED if result[3] else None
    match.start_game(game)


def _read_actions(match: Transcript, nodes: list[_Node]) -> None:
    # Dice have a node of their own when they were entered by hand, or their play is not a legal
    # one. The next node then gives that play, or the board after it, unless nobody wrote it down.
    waiting: Rolled | None = None
    for node in nodes:
        if "CV" in node or "CP" in node:
            raise FormatError(VariantCause.SET_UP_POSITION)
        if "AW" in node or "AB" in node:
            if waiting:
                match.add(Rolled(waiting.seat, waiting.dice, _board(node, waiting.seat)))
            else:
                match.set_up(_board(node, 0))
            waiting = None
        if (note := _note(node)) is None:
            continue
        if waiting and waiting.seat != note.seat:
            match.add(waiting)
        waiting = note if isinstance(note, Rolled) and note.play is None else None
        if not waiting:
            match.add(note)
    if waiting:
        match.add(waiting)


def _note(node: _Node) -> Rolled | Double | Take | Drop | None:
    for colour, seat in _SEATS.items():
        if (action := _text(node, colour)) in _CUBE_ACTIONS:
            return _CUBE_ACTIONS[action](seat)
        if action:
            points = [_POINTS[seat][letter] for letter in action[2:]]
            legs = tuple(zip(points[::2], points[1::2], strict=True))
            if len(legs) > CHECKERS or OFF in points[::2]:
                raise ValueError("not a play")
            return Rolled(seat, (int(action[0]), int(action[1])), legs)
    if dice := _text(node, "DI"):
        return Rolled(_SEATS[_text(node, "PL")], (int(dice[0]), int(dice[1])), None)
    return None


def _board(node: _Node, seat: Seat) -> Position:
    sides = [
        Counter(_POINTS[owner][letter.decode()] for letter in node.get(f"A{colour}", []))
        for colour, owner in _SEATS.items()
    ]
    return Position.of(sides[seat], sides[1 - seat])


def _text(node: _Node, name: str) -> str:
    text: bytes = sgf_grammar.simpletext_value(node.get(name, [b""])[0])
    return text.decode()
