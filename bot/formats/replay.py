"""Replaying a file's transcript through the rules, into a record."""

from typing import Literal

from msgspec.structs import replace

from bot.formats.errors import FormatError
from bot.formats.limits import MAX_ILLEGAL_PLAYS, MAX_NAME, MAX_POINTS
from bot.formats.record import Entry, GameRecord, MatchRecord
from bot.formats.transcript import GameNotes, Note, Rolled, Transcript, refuse_variant
from bot.formats.written_plays import read_play
from bot.rules import (
    CHECKERS,
    MAX_CUBE,
    OFF,
    Cube,
    Ending,
    Position,
    Result,
    Ruleset,
    Seat,
    Situation,
    Win,
)
from bot.rules.actions import Decision, Double, Drop, Move, Take
from bot.rules.plays import legal_steps

_FACES = range(1, 7)

# Files do not always name their variant, but its plays fit no other starting position.
_VARIANTS = {
    "Nackgammon": {24: 2, 23: 2, 13: 4, 8: 3, 6: 4},
    "hypergammon": {24: 1, 23: 1, 22: 1},
}


def replay(transcript: Transcript) -> MatchRecord:
    length, games = transcript.length, transcript.games
    if not games:
        raise FormatError("That file has no games in it.")
    rules = Ruleset(jacoby=transcript.jacoby and not length)
    records, tolerance = [], MAX_ILLEGAL_PLAYS
    for earlier, game in zip([None, *games], games, strict=False):
        _check(game, length)
        start = Situation(
            score=game.score, length=length, crawford=_crawford(game, earlier, length), rules=rules
        )
        if not earlier:
            _refuse_other_starts(game, start)
        replayed = _Game(game, start, tolerance)
        records.append(replayed.record)
        tolerance = replayed.tolerance
    left, right = (name[:MAX_NAME] for name in transcript.names)
    return MatchRecord((left, right), length, records, rules)


def _check(game: GameNotes, length: int) -> None:
    if not all(0 <= number < MAX_POINTS for number in (length, game.points, *game.score)):
        raise FormatError(f"Game {game.number} has an impossible score.")
    if length and max(game.score) >= length:
        raise FormatError(
            f"Game {game.number} starts at {game.score[0]}-{game.score[1]},"
            f" when a match to {length} is already over."
        )


def _crawford(game: GameNotes, earlier: GameNotes | None, length: int) -> bool:
    if game.score.count(length - 1) != 1:
        return False
    if game.crawford is not None:
        return game.crawford
    if earlier and length - 1 in earlier.score:
        return False
    # Where the game before is missing, it may have been the Crawford game. A double says it was.
    follows = earlier is not None and earlier.number == game.number - 1
    return follows or not any(isinstance(note, Double) for note in game.notes)


def _refuse_other_starts(game: GameNotes, start: Situation) -> None:
    def flawless(start: Situation) -> bool:
        try:
            _Game(replace(game, unsure_winner=False), start, tolerance=0)
        except FormatError:
            return False
        return True

    if not flawless(start):
        for variant, side in _VARIANTS.items():
            if flawless(replace(start, position=Position.of(side, side))):
                refuse_variant(variant)


class _Game:
    """One game, replayed. Unlike a live match, it goes on past whatever stood at the table."""

    def __init__(self, game: GameNotes, start: Situation, tolerance: int) -> None:
        self.tolerance = tolerance  # how many more illegal plays the match may have
        self.record = GameRecord(game.number, game.score, [], game.winner, game.points)
        self.now = start
        self.result: Result | None = None
        # After a gap in the file, the board is trusted only for as long as the plays fit it.
        self.gap: int | None = None
        self.lost = False
        for note in game.notes:
            self._follow(note)
        entries = self.record.entries
        self.record.opening = entries[0].situation if entries else start
        if [entry.flaw for entry in entries] == ["unrecorded"]:
            entries.clear()
        self.record.ending = self.result.ending if self.result else game.ending
        if self.result:
            self.record.winner = self.result.winner
            self.record.points = game.points or self.result.points
        elif game.unsure_winner:
            raise self._error("`Wins` has lost its indentation, which says whose win it is")

    def _follow(self, note: Note) -> None:
        if self.result:
            if not isinstance(note, Rolled) or note.play:
                raise self._error("play goes on after the game has ended")
        elif isinstance(note, Take | Drop):
            self._answer(note)
        elif isinstance(note, Double):
            if self.now.doubled and note.seat == self.now.to_act:
                refuse_variant("beavers")
            self._give_turn(note.seat)
            self._double(note)
        else:
            self._give_turn(note.seat)
            self._move(note)

    def _give_turn(self, seat: Seat) -> None:
        now = self.now
        if now.doubled:
            raise self._error("a double is neither taken nor dropped")
        if seat != now.turn:
            # Some files leave out the turns of a player who is closed out.
            if self.record.entries and any(legal_steps(now.position, die) for die in _FACES):
                self._mark_gap()
            self.now = replace(now, position=now.position.flipped(), turn=seat)

    def _move(self, note: Rolled) -> None:
        if not all(die in _FACES for die in note.dice):
            raise self._error("a die does not show 1 to 6")
        now = replace(self.now, dice=note.dice)
        position = self._play(now, note)
        self.now = replace(now, position=position.flipped(), turn=1 - note.seat, dice=None)
        if CHECKERS in (position.mine[OFF], position.theirs[OFF]):
            self.result = Result(note.seat, self.now.worst_loss(1 - note.seat), now.cube.value)

    def _play(self, now: Situation, note: Rolled) -> Position:
        """Enter the play, and give the position that stood after it."""
        if not self.lost:
            play = read_play(now.position, note.dice, note.play or ())
            if play.legal:
                self._enter(now, Move(note.seat, play.steps), None)
                if play.guessed:
                    self._mark_gap()
                return play.result or now.position
            if self.gap is not None:
                self._lose_board(self.gap)
            elif note.play is not None:
                if not self.tolerance:
                    raise self._error(f"the match has over {MAX_ILLEGAL_PLAYS} illegal plays")
                self.tolerance -= 1
                self._enter(now, Move(note.seat, play.steps), "illegal")
                self.lost = play.result is None
                return play.result or now.position
        self._mark_gap()
        self._enter(now, Move(note.seat, ()), "unrecorded")
        return now.position

    def _double(self, double: Double) -> None:
        now = self.now
        if now.cube.value >= MAX_CUBE:
            raise self._error(f"the cube goes above {MAX_CUBE}")
        # Turning a dead cube is pointless, but other places allow it.
        barred = now.crawford or now.cube.owner == 1 - double.seat or not self.record.entries
        self._enter(now, double, "illegal" if barred else None)
        self.now = replace(now, doubled=True)

    def _answer(self, answer: Take | Drop) -> None:
        now = self.now
        if not now.doubled or answer.seat != now.to_act:
            raise self._error("there is no double to take or drop")
        self._enter(now, answer, self.record.entries[-1].flaw)
        if isinstance(answer, Drop):
            self.result = Result(now.turn, Win.SINGLE, now.cube.value, Ending.DROPPED)
        else:
            self.now = replace(now, doubled=False, cube=Cube(2 * now.cube.value, answer.seat))

    def _enter(
        self,
        situation: Situation,
        action: Decision,
        flaw: Literal["illegal", "unrecorded"] | None,
    ) -> None:
        self.record.entries.append(Entry(situation, action, "unrecorded" if self.lost else flaw))

    def _mark_gap(self) -> None:
        if self.gap is None:
            self.gap = len(self.record.entries)

    def _lose_board(self, since: int) -> None:
        entries = self.record.entries
        entries[since:] = [replace(entry, flaw="unrecorded") for entry in entries[since:]]
        self.lost = True

    def _error(self, cause: str) -> FormatError:
        move = max(self.record.move_numbers(), default=0)
        place = f"after move {move}" if move else "at its start"
        return FormatError(f"In game {self.record.number}, {place}, {cause}.")
