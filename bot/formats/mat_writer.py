"""Writing a match as Jellyfish `.mat` text, which every backgammon program imports."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from msgspec.structs import replace

from bot.formats.causes import ExportCause
from bot.formats.errors import FormatError
from bot.formats.file_limits import MAX_NAME
from bot.formats.match_record import Entry, GameRecord, MatchRecord
from bot.rules import WIDELY_KNOWN, Ending, Situation, Win
from bot.rules.actions import Double, Move, Take

REST_OF_FORFEIT = "more by forfeit"

_VARIATIONS = {"standard": "Backgammon", "nackgammon": "NackGammon"}
_SHOWN_BY_MOVES = Ending.BORNE_OFF, Ending.DROPPED
_COLUMN = 33
_NAME_BYTES = 29  # GNU Backgammon keeps 31, and equal names need two to tell them apart


def write_mat(record: MatchRecord) -> bytes:
    """Write the match as UTF-8 text, from which `read_match` gives the same record back.

    Raises FormatError if the format cannot hold the rules.
    """
    if record.rules not in WIDELY_KNOWN:
        raise FormatError(ExportCause.RULES_NOT_IN_MAT)
    names = _plain_names(record.names)
    lines = [f'; [{tag} "{value}"]' for tag, value in _tags(record, names).items()]
    lines += ["", f"{record.length} point match"]
    for game in record.games:
        for part in _scorable_games(game, record.length):
            lines += _game(part, names, record.length, extra=part.number != game.number)
    return "".join(f"{line.rstrip()}\n" for line in lines).encode()


def _tags(record: MatchRecord, names: list[str]) -> dict[str, str]:
    rules = record.rules
    tags = {"Player 1": names[0], "Player 2": names[1]}
    for seat, name in enumerate(record.names):
        if name != names[seat] or not name.isascii():
            tags[f"Name {seat + 1}"] = quote(name[:MAX_NAME], safe="", errors="replace")
    tags["Variation"] = _VARIATIONS[rules.variant]
    if record.length:
        tags["Crawford"] = "On" if rules.cube else "Off"
    else:
        tags["Jacoby"] = "On" if rules.jacoby else "Off"
    if not rules.cube:
        tags["CubeLimit"] = "1"
    for game in record.games:
        if game.ending and game.ending not in _SHOWN_BY_MOVES:
            tags[f"Ending {game.number}"] = game.ending
    return tags


def _scorable_games(game: GameRecord, length: int) -> Iterator[GameRecord]:
    """The game, followed by as many empty games as it takes to score a forfeit exactly.

    Other programs score a game as one, two or three times the cube, whatever the file says. So a
    game whose cube is worth more than the winner needed is left without a result.
    """
    winner, owed = game.winner, game.points
    if winner is None or game.ending in _SHOWN_BY_MOVES or game.score[winner] + owed != length:
        yield game
        return
    cube = 2 ** sum(isinstance(entry.action, Take) for entry in game.entries)
    while True:
        points = min(owed // cube, Win.BACKGAMMON) * cube
        yield replace(game, winner=winner if points else None, points=points)
        if not (owed := owed - points):
            return
        left, right = game.score
        score = (left, right + points) if winner else (left + points, right)
        game, cube = GameRecord(game.number + 1, score, []), 1


def _game(game: GameRecord, names: list[str], length: int, extra: bool) -> list[str]:
    left, right = (f"{name} : {score}" for name, score in zip(names, game.score, strict=True))
    rows: dict[int, list[str]] = {}
    if not game.entries:  # GNU Backgammon scores no game until somebody has rolled
        opening = game.unplayed_opening or Situation(dice=(2, 1))
        game = replace(game, entries=[Entry(opening, Move(opening.turn, ()), "unrecorded")])
    for number, entry in zip(game.move_numbers(), game.entries, strict=True):
        rows.setdefault(number, ["", ""])[entry.action.seat] = _cell(entry)
    lines = ["", f" Game {game.number}", _columns(f" {left}", right)]
    lines += [_columns(f"{number:3}) {row[0]}", row[1]) for number, row in rows.items()]
    if game.winner is not None:
        wins = f" Wins {game.points} point" + "s" * (game.points != 1)
        if extra:
            wins += f" {REST_OF_FORFEIT}"
        elif length and game.score[game.winner] + game.points >= length:
            wins += " and the match"
        lines.append(_columns("", wins) if game.winner else f"     {wins}")
    return lines


def _columns(left: str, right: str) -> str:
    return f"{left:{_COLUMN}}  {right}"


def _cell(entry: Entry) -> str:
    action, now = entry.action, entry.situation
    if isinstance(action, Double):
        return f" Doubles => {2 * now.cube.value}"
    if not isinstance(action, Move):
        return " Takes" if isinstance(action, Take) else " Drops"
    play = " ".join(f"{start}/{end}" + "*" * hit for start, end, hit in action.steps)
    no_play = {None: "", "illegal": "Cannot Move", "unrecorded": "???"}[entry.flaw]
    return f"{''.join(map(str, now.dice or ()))}: {play or no_play}"


def _plain_names(names: tuple[str, str]) -> list[str]:
    """Two different names that no program could take for any other part of the file."""
    left, right = map(_plain_name, names)
    return [f"{left}_1", f"{right}_2"] if left.casefold() == right.casefold() else [left, right]


def _plain_name(name: str) -> str:
    name = " ".join(name[:MAX_NAME].split())
    name = "".join(c if c.isprintable() and c not in ':;,"#@%\\()[]' else "_" for c in name)
    if re.search(r"\d", name):  # "Game 2", "Wins 3 points", "5 point match"
        name = name.replace(" ", "_")
    return name.encode()[:_NAME_BYTES].decode(errors="ignore").strip() or "Player"
