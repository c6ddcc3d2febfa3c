"""The Jellyfish `.mat` text that most programs and sites export: a column for each player."""

import re
from io import StringIO
from itertools import pairwise
from urllib.parse import unquote

from bot.formats.errors import FormatError
from bot.formats.mat_writer import REST_OF_FORFEIT
from bot.formats.transcript import GameNotes, Rolled, Transcript, refuse_variant, signed_board
from bot.rules import BAR, CHECKERS, OFF, Ending, Position, PositionError, Seat
from bot.rules.actions import Double, Drop, Take
from bot.rules.move_text.refusals import Leg
from bot.rules.move_text.spelling import read_paths

_LONGEST_LINE = 1000
_MARGIN = 1  # what is left of any indentation once a mail or chat has squeezed it
_RIGHT_COLUMN = 20  # whatever starts beyond this is the right-hand player's

_TAG = re.compile(r'[;#]\s*\[(\w+(?: \d{1,5})?) "?(.*?)"?\]')
_LENGTH = re.compile(r"(\d{1,5})[ -]points? match\b.*|match of (\d{1,5})\b.*", re.IGNORECASE)
_GAME = re.compile(r"game (\d{1,5})", re.IGNORECASE)
_HEADING = re.compile(r"(.*?) ?: ?(\d{1,12}) (.*?) ?: ?(\d{1,12})")
_ROW = re.compile(r"\s*\d+\)")
_CELL = re.compile(
    r"""(?<![^\s)]) (?:
      (?P<roll>[1-6][1-6]): (?: \s* illegal\ play \s* \( (?P<board>.*?;) \) )?
    | (?P<double> (?:re)?doubles? (?: \s* (?:=>|to) \s* \d+ )? )
    | (?P<take> takes? | accepts )
    | (?P<drop> drops? | passes | rejects )
    | (?P<beaver> beavers? | raccoons? )
    | (?P<win> wins? (?: \s+ (?P<points>\d+) )? )
    | (?P<loss> loss?es | lost | resign(?:s|ed)? | forfeits )
    ) (?![a-z])""",
    re.IGNORECASE | re.VERBOSE,
)
_CUBE_ACTIONS: dict[str, type[Double | Take | Drop]] = {
    "double": Double,
    "take": Take,
    "drop": Drop,
}
_BLOCKED = re.compile(r"can ?(?:no|['’])t move|no (?:legal )?moves?", re.IGNORECASE)
_ENDINGS = {ending.value: ending for ending in Ending}
_STANDARD = {"", "backgammon", "standard"}


def read_mat(text: str) -> Transcript:
    sheet = _Sheet()
    for number, line in enumerate(StringIO(text, newline=None), 1):
        try:
            sheet.read(line.expandtabs()[:_LONGEST_LINE])
        except _UnreadableError as error:
            raise FormatError(f"Line {number} cannot be read: {error}.") from None
    return sheet.finished()


class _UnreadableError(Exception):
    """What is wrong with the current line."""


class _Sheet:
    """The score sheet, read a line at a time."""

    def __init__(self) -> None:
        self.match = Transcript()
        self.tags: dict[str, str] = {}
        self.has_length = False
        self.announced: int | None = None  # a game whose heading comes next
        self.swapped = False  # in this game the players have changed columns

    def read(self, line: str) -> None:
        if not (words := " ".join(line.split())):
            return
        if self.announced is not None and (heading := _heading(words)):
            self._start_game(self.announced, heading)
        elif words[0] in ";#":
            self._comment(words)
        elif self.announced is not None:
            raise _UnreadableError("it should give both names and scores, as in `Ann : 0  Bo : 0`")
        elif length := _LENGTH.fullmatch(words):
            if self.match.games:
                raise FormatError("That file holds more than one match. Send one at a time.")
            self.match.length, self.has_length = int(length[1] or length[2]), True
        elif game := _GAME.fullmatch(words):
            self.announced = int(game[1])
        elif self.match.games:
            self._row(line)

    def finished(self) -> Transcript:
        match, tags = self.match, self.tags
        if not self.has_length:
            raise FormatError(
                "That match does not give its length. It needs a line such as `7 point match`"
                " above the first game, with 0 for money play."
                if match.games
                else "That is not a backgammon match. Send a .mat or .txt export, an .xg or a .bgf."
            )
        left, right = (
            unquote(tags[tag]) if tag in tags else name
            for tag, name in zip(("name 1", "name 2"), match.names, strict=True)
        )
        match.names = left, right
        match.jacoby = tags.get("jacoby", "").lower() == "on"
        for game, following in pairwise(match.games):
            # The next heading is surer than the column that "Wins" stands in.
            gains = tuple(new - old for old, new in zip(game.score, following.score, strict=True))
            if following.number == game.number + 1 and sorted(gains) == [0, game.points] != [0, 0]:
                game.winner, game.unsure_winner = gains.index(game.points), False
        return match

    def _comment(self, words: str) -> None:
        if words.startswith("; Set Pos="):
            refuse_variant("a position that was set up")
        if tag := _TAG.match(words):
            name, value = tag[1].lower(), tag[2]
            if name == "variation" and value.lower() not in _STANDARD:
                refuse_variant("the variant " + re.sub(r"[^A-Za-z0-9 ]", "", value)[:30])
            if name.startswith(("name ", "ending ", "jacoby", "crawford")):
                self.tags[name] = value

    def _start_game(self, number: int, heading: re.Match[str]) -> None:
        names, score = (heading[1], heading[3]), (int(heading[2]), int(heading[4]))
        if not self.match.games:
            self.match.names = names
        self.swapped = self.match.names == names[::-1] != names
        game = GameNotes(number, score[::-1] if self.swapped else score)
        game.ending = _ENDINGS.get(self.tags.get(f"ending {number}", ""))
        if self.tags.get("crawford", "").lower() == "off":
            game.crawford = False
        self.match.start_game(game)
        self.announced = None

    def _row(self, line: str) -> None:
        row = _ROW.match(line)
        start = row.end() if row else 0
        cells = list(_CELL.finditer(line, start))
        if line[start : cells[0].start() if cells else None].strip():
            if row or any(cell["roll"] for cell in cells):
                raise _UnreadableError("a move starts with its roll, as in `31: 8/5 6/5`")
            if (cells or "Wins " in line) and self.match.games[-1].winner is None:
                raise _UnreadableError("it has other text before a result or cube action")
            return  # a remark
        cells = [cell for at, cell in enumerate(cells) if at < 2 or not cell["loss"]]
        if len(cells) > 2:
            raise _UnreadableError("it has more than one move for each player")
        for at, cell in enumerate(cells):
            alone = len(cells) == 1
            column = int(cell.start() > _RIGHT_COLUMN) if alone else at
            rest = line[cell.end() : None if alone or at else cells[1].start()].strip()
            self._cell(column ^ self.swapped, cell, rest)

    def _cell(self, seat: Seat, cell: re.Match[str], rest: str) -> None:
        games = self.match.games
        game = games[-1]
        if roll := cell["roll"]:
            # The opener's column is lost where spaces were squeezed, but nobody moves twice.
            if len(game.notes) == 1 and isinstance(first := game.notes[0], Rolled):
                game.notes[0] = Rolled(1 - seat, first.dice, first.play)
            play = self._board(cell["board"], seat) if cell["board"] else _legs(rest)
            self.match.add(Rolled(seat, (int(roll[0]), int(roll[1])), play))
        elif cell["beaver"]:
            refuse_variant("beavers")
        elif cell["win"]:
            points = int(cell["points"] or 0)
            if REST_OF_FORFEIT in rest and len(game.notes) < 2 and len(games) > 1:
                games.pop()
                games[-1].points += points
            elif points or game.winner is None:
                game.winner, game.points = seat, points
                game.unsure_winner = cell.start() <= _MARGIN
        elif not cell["loss"]:
            if "/" in rest:
                raise _UnreadableError("a play follows a cube action with no roll")
            self.match.add(_CUBE_ACTIONS[cell.lastgroup or ""](seat))

    def _board(self, text: str, seat: Seat) -> Position:
        """Snowie's fields end with the board, as the player on roll sees it, and two dice."""
        fields = text.split(";")
        try:
            on_roll = (int(fields[4]) == 0) ^ self.swapped
            their_bar, *points, my_bar = map(int, fields[7:][-29:-3])
            if len(points) != BAR - 1:
                raise PositionError("It is incomplete.")
            board = signed_board([-abs(their_bar), *points, abs(my_bar)])
        except (ValueError, IndexError):
            raise _UnreadableError("the position after its illegal play is impossible") from None
        return board if on_roll == seat else board.flipped()


def _heading(words: str) -> re.Match[str] | None:
    # Names may hold colons, and each one is a place for the search to try.
    return _HEADING.fullmatch(words) if words.count(":") < 10 else None


def _legs(text: str) -> tuple[Leg, ...] | None:
    if not text.strip("? "):
        return None
    if _BLOCKED.match(text):
        return ()
    paths = read_paths(text) or []
    legs = [leg for path in paths for leg in path.legs * min(path.times, CHECKERS + 1)]
    on_board = all(OFF < start <= BAR and end <= BAR for start, end in legs)
    if not (0 < len(legs) <= CHECKERS and on_board and all(path.legs for path in paths)):
        raise _UnreadableError("a play gives each checker's two points, as in `31: 8/5 6/5`")
    return tuple(legs)
