"""The Jellyfish `.mat` text that most programs and sites export: a column for each player."""

import re
from io import StringIO
from itertools import pairwise
from urllib.parse import unquote

from bot.formats.causes import FileCause, LineCause, VariantCause
from bot.formats.errors import FormatError
from bot.formats.mat_writer import REST_OF_FORFEIT
from bot.formats.transcript import GameNotes, Rolled, Transcript, signed_board, variant_named
from bot.formats.xgid import read_board
from bot.rules import (
    BAR,
    CHECKERS,
    OFF,
    SINGLE_GAME,
    Ending,
    Leg,
    Position,
    PositionError,
    Seat,
)
from bot.rules.actions import Double, Drop, Take
from bot.rules.move_text.spelling import read_paths

_LONGEST_LINE = 1000
_MARGIN = 1  # what is left of any indentation once a mail or chat has squeezed it
_RIGHT_COLUMN = 20  # whatever starts beyond this is the right-hand player's

_TAG = re.compile(r'[;#]\s*\[(\w+(?: \d{1,5})?) "?(.*?)"?\]')
_LENGTH = re.compile(r"(\d{1,5})[ -]points? match\b.*|match of (\d{1,5})\b.*", re.IGNORECASE)
_GAME = re.compile(r"game (\d{1,5})", re.IGNORECASE)
_HEADING = re.compile(r"(.*?) ?: ?(\d{1,12}) (.*?) ?: ?(\d{1,12})")
_ROW = re.compile(r"\s*\d+\)")
_BETWEEN_ROWS = re.compile(r"(?<=\S)\s+(?=\d{1,3}\)\s)")
_SET_POSITION = re.compile(r"[;#] ?(?i:set pos) ?= ?(?:([-A-Pa-p]{26})/0)?")
_CELL = re.compile(
    r"""(?<![^\s)]) (?:
      (?P<roll>[1-6][1-6]): (?: \s* illegal\ play \s* \( (?P<board>.*?;) \) )?
    | (?P<double> (?:re)?doubles? (?: \s* (?:=>|to) \s* \d+ )? )
    | (?P<take> takes? | accepts )
    | (?P<drop> drops? | passes | rejects )
    | (?P<beaver> beavers? | raccoons? )
    | (?P<win> wins? (?: \s+ (?P<points>\d+) )? )
    | (?P<loss> loss?es | lost | (?P<resigned> resign(?:s|ed)? ) | (?P<conceded> forfeits ) )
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
_GALAXY_MONEY_LENGTHS = (4, 8, 16)


def read_mat(text: str) -> Transcript:
    sheet = _Sheet()
    for number, line in enumerate(StringIO(text, newline=None), 1):
        try:
            sheet.read(line.expandtabs()[:_LONGEST_LINE])
        except _UnreadableError as error:
            # A file that is cut short may stop in the middle of a row or a heading.
            cut = not line.endswith("\n") and (sheet.announced or _ROW.match(line))
            if not (cut and sheet.match.games):
                raise FormatError(error.cause, line=number) from None
    return sheet.finished()


class _UnreadableError(Exception):
    """The current line cannot be read. `read_mat` adds its number."""

    def __init__(self, cause: LineCause) -> None:
        self.cause = cause


class _Sheet:
    """The score sheet, read a line at a time."""

    def __init__(self) -> None:
        self.match = Transcript()
        self.tags: dict[str, str] = {}
        self.has_length = False
        self.announced: int | None = None  # a game whose heading comes next
        self.heading: list[str] = []  # this game's two names, each with its score
        self.swapped = False  # in this game the players have changed columns

    def read(self, line: str) -> None:
        if not (words := " ".join(line.split())):
            return
        if self.announced is not None and (heading := _heading(words)):
            self._start_game(self.announced, heading)
        elif words[0] in ";#":
            self._comment(words)
        elif self.announced is not None:
            raise _UnreadableError(LineCause.BAD_HEADING)
        elif length := _LENGTH.fullmatch(words):
            if self.match.games:
                raise FormatError(FileCause.SEVERAL_MATCHES)
            self.match.length, self.has_length = int(length[1] or length[2]), True
        elif game := _GAME.fullmatch(words):
            self.announced = int(game[1])
        elif self.match.games:
            # Galaxy sometimes joins the row of its result to the row before.
            for row in _BETWEEN_ROWS.split(line):
                self._row(row)

    def finished(self) -> Transcript:
        """Return the transcript, completed with what the tags and the later headings say."""
        match, tags = self.match, self.tags
        if not self.has_length:
            raise FormatError(FileCause.NO_LENGTH if match.games else FileCause.NOT_A_MATCH)
        left, right = (
            unquote(tags[tag]) if tag in tags else name
            for tag, name in zip(("name 1", "name 2"), match.names, strict=True)
        )
        match.names = left, right
        match.jacoby = tags.get("jacoby", "").lower() == "on"
        match.cube = tags.get("cubelimit") != "1"
        if self._is_galaxy_money():
            match.length, match.jacoby, match.remarks = SINGLE_GAME, True, ("galaxy_money",)
        for game in match.games:
            game.ending = _ENDINGS.get(tags.get(f"ending {game.number}", ""), game.ending)
        for game, following in pairwise(match.games):
            # The next heading is surer than the column that "Wins" stands in.
            gains = tuple(new - old for old, new in zip(game.score, following.score, strict=True))
            if following.number == game.number + 1 and sorted(gains) == [0, game.points] != [0, 0]:
                game.winner, game.unsure_winner = gains.index(game.points), False
        return match

    def _is_galaxy_money(self) -> bool:
        """Whether this is a Galaxy money game, which it exports as one game to 4, 8 or 16."""
        return (
            "galaxy" in self.tags.get("site", "").lower()
            and self.match.length in _GALAXY_MONEY_LENGTHS
            and [game.score for game in self.match.games] == [(0, 0)]
        )

    def _comment(self, words: str) -> None:
        if setting := _SET_POSITION.match(words):
            self._set_position(setting[1])
        elif tag := _TAG.match(words):
            name, value = tag[1].lower(), tag[2]
            self.tags[name] = value
            if name in ("variation", "variant"):
                self.match.variant = variant_named(value)

    def _set_position(self, board: str | None) -> None:
        if not board or not self.match.games:
            raise FormatError(VariantCause.SET_UP_POSITION)
        try:
            self.match.set_up(read_board(board))
        except PositionError:
            raise _UnreadableError(LineCause.IMPOSSIBLE_SET_UP) from None

    def _start_game(self, number: int, heading: re.Match[str]) -> None:
        names, score = (heading[1], heading[3]), (int(heading[2]), int(heading[4]))
        if not self.match.games:
            self.match.names = names
        self.swapped = self.match.names == names[::-1] != names
        game = GameNotes(number, score[::-1] if self.swapped else score)
        if self.tags.get("crawford", "").lower() == "off":
            game.crawford = False
        self.match.start_game(game)
        self.heading = [f"{name} : {points}" for name, points in zip(names, score, strict=True)]
        self.announced = None

    def _row(self, line: str) -> None:
        for stray in self.heading:  # some programs repeat a heading in an empty cell
            line = line.replace(stray, " " * len(stray))
        row = _ROW.match(line)
        start = row.end() if row else 0
        cells = list(_CELL.finditer(line, start))
        if line[start : cells[0].start() if cells else None].strip():
            if row or any(cell["roll"] for cell in cells):
                raise _UnreadableError(LineCause.NO_ROLL)
            if (cells or "Wins " in line) and self.match.games[-1].winner is None:
                raise _UnreadableError(LineCause.STRAY_TEXT)
            return  # a remark
        cells = [cell for at, cell in enumerate(cells) if at < 2 or not cell["loss"]]
        if len(cells) > 2:
            raise _UnreadableError(LineCause.TOO_MANY_MOVES)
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
            # Question marks for a game's last play mean that it was resigned after the roll.
            game.ending = Ending.RESIGNED if rest.startswith("?") else None
        elif cell["beaver"]:
            raise FormatError(VariantCause.BEAVERS)
        elif cell["win"]:
            points = int(cell["points"] or 0)
            if REST_OF_FORFEIT in rest and len(game.notes) < 2 and len(games) > 1:
                games.pop()
                games[-1].winner, games[-1].points = seat, games[-1].points + points
            elif points or game.winner is None:
                game.winner, game.points = seat, points
                game.unsure_winner = cell.start() <= _MARGIN
        elif cell["resigned"] or cell["conceded"]:
            game.ending = Ending.RESIGNED if cell["resigned"] else Ending.CONCEDED
        elif not cell["loss"]:
            if "/" in rest:
                raise _UnreadableError(LineCause.PLAY_AFTER_CUBE)
            self.match.add(_CUBE_ACTIONS[cell.lastgroup or ""](seat))

    def _board(self, text: str, seat: Seat) -> Position:
        """Read the position that Snowie writes after an illegal play, as `seat` sees it.

        Its fields end with the board, as the player on roll sees it, and two dice.
        """
        fields = text.split(";")
        try:
            on_roll = (int(fields[4]) == 0) ^ self.swapped
            their_bar, *points, my_bar = map(int, fields[7:][-29:-3])
            if len(points) != BAR - 1:
                raise _UnreadableError(LineCause.IMPOSSIBLE_BOARD)
            board = signed_board([-abs(their_bar), *points, abs(my_bar)])
        except ValueError, IndexError:
            raise _UnreadableError(LineCause.IMPOSSIBLE_BOARD) from None
        return board if on_roll == seat else board.flipped()


def _heading(words: str) -> re.Match[str] | None:
    # Names may hold colons, and each one is a place for the search to try.
    return _HEADING.fullmatch(words) if words.count(":") < 10 else None


def _legs(text: str) -> tuple[Leg, ...] | None:
    """Read a play's legs: none if it was blocked, and None if the file does not give it."""
    if not text.strip("? "):
        return None
    if _BLOCKED.match(text):
        return ()
    paths = read_paths(text) or []
    legs = [leg for path in paths for leg in path.legs * min(path.times, CHECKERS + 1)]
    on_board = all(OFF < start <= BAR and end <= BAR for start, end in legs)
    if not (0 < len(legs) <= CHECKERS and on_board and all(path.legs for path in paths)):
        raise _UnreadableError(LineCause.BAD_PLAY)
    return tuple(legs)
