"""One game of a file, played through the rules and past its flaws.

`Match` makes every change of state. What is decided here is what a live match never meets: an
illegal action that was allowed to stand, and a play that nobody wrote down.
"""

from msgspec.structs import replace

from bot.formats.causes import GameCause, VariantCause
from bot.formats.errors import FormatError
from bot.formats.file_limits import MAX_ILLEGAL_PLAYS
from bot.formats.match_record import Entry, Flaw, GameRecord
from bot.formats.transcript import GameNotes, Note, Rolled
from bot.formats.written_plays import read_play
from bot.rules import MAX_CUBE, SINGLE_GAME, Ending, Match, Position, RuleError, Seat, Situation
from bot.rules.actions import Decision, Double, Drop, Move, Roll, Take
from bot.rules.plays import legal_steps
from bot.rules.position import FACES


class GameReconstruction:
    """One game, followed through the rules as it is built. `finish` gives its record."""

    def __init__(self, game: GameNotes, start: Situation, illegal_plays_left: int) -> None:
        self.game = game
        self.illegal_plays_left = illegal_plays_left  # before the whole file is refused
        self.record = GameRecord(game.number, game.score, [], game.winner, game.points, start)
        self.match = Match(start, game=1)
        # After a missing play, the board is trusted only for as long as later plays fit it.
        self.first_gap: int | None = None  # as an index into the entries
        self.board_unknown = False
        for note in game.notes:
            self._follow(note)

    def finish(self) -> GameRecord:
        """Return the record, with the result that the board shows or else the file states."""
        record, entries = self.record, self.record.entries
        if result := self.match.result:
            record.winner, record.ending = result.winner, result.ending
            record.points = record.points or result.points
        elif self.game.unsure_winner:
            raise self._error(GameCause.WINNER_UNCLEAR)
        elif record.winner is not None or self.game.ending is Ending.CANCELLED:
            record.ending = self.game.ending
        if record.winner is not None:  # a win is worth at least the cube
            record.points = record.points or self.match.situation.cube.value
        if record.winner is None and entries and _is_illegal_play(entries[-1]):
            # An unfinished game's last play is more likely cut short than illegal.
            last = entries.pop()
            entries.append(Entry(last.situation, Move(last.action.seat, ()), "unrecorded"))
        if entries:
            record.opening = entries[0].situation
        if [entry.flaw for entry in entries] == ["unrecorded"]:  # only the opening roll
            entries.clear()
        return record

    def _follow(self, note: Note) -> None:
        if self.match.result:
            if not isinstance(note, Rolled) or note.play:
                raise self._error(GameCause.PLAY_AFTER_END)
        elif isinstance(note, Take | Drop):
            self._answer(note)
        elif isinstance(note, Double):
            self._double(note)
        else:
            self._move(note)

    def _give_turn(self, seat: Seat) -> None:
        """Put `seat` on roll, passing over the opponent's turn if the file leaves it out."""
        now = self.match.situation
        if now.doubled:
            raise self._error(GameCause.DOUBLE_UNANSWERED)
        if seat != now.turn:
            # Some files leave out the turns of a player who is closed out, which loses nothing.
            if self.record.entries and any(legal_steps(now.position, die) for die in FACES):
                self._mark_gap()
            self.match = self.match.after_turn(now.position)

    def _move(self, note: Rolled) -> None:
        if not all(die in FACES for die in note.dice):
            raise self._error(GameCause.BAD_DIE)
        self._give_turn(note.seat)
        self.match = self.match.after(Roll(note.seat, note.dice))
        self.match = self.match.after_turn(self._enter_play(note))

    def _enter_play(self, note: Rolled) -> Position:
        """Enter the play, and give the position that stood after it."""
        before = self.match.situation.position
        if not self.board_unknown:
            play = read_play(before, note.dice, note.play or ())
            if play.legal:
                self._enter(Move(note.seat, play.steps))
                if play.guessed:
                    self._mark_gap()
                return play.result or before
            if self.first_gap is not None:
                self._distrust_since(self.first_gap)
            elif note.play is not None:
                if not self.illegal_plays_left:
                    raise self._error(GameCause.TOO_MANY_ILLEGAL_PLAYS, limit=MAX_ILLEGAL_PLAYS)
                self.illegal_plays_left -= 1
                self._enter(Move(note.seat, play.steps), "illegal")
                self.board_unknown = play.result is None
                return play.result or before
        self._mark_gap()
        self._enter(Move(note.seat, ()), "unrecorded")
        return before

    def _double(self, double: Double) -> None:
        if self.match.situation.doubled and double.seat == self.match.awaited:
            raise FormatError(VariantCause.BEAVERS)
        self._give_turn(double.seat)
        now = self.match.situation
        if now.cube.value >= MAX_CUBE:
            raise self._error(GameCause.CUBE_TOO_HIGH, limit=MAX_CUBE)
        # Other places let a dead cube be turned, so the score is left out of the question.
        allowed = self.record.entries and replace(now, length=SINGLE_GAME).may_double
        self._enter(double, None if allowed else "illegal")
        self.match = self.match.after_double()

    def _answer(self, answer: Take | Drop) -> None:
        try:
            answered = self.match.after(answer)
        except RuleError:
            raise self._error(GameCause.NO_DOUBLE_TO_ANSWER) from None
        self._enter(answer, self.record.entries[-1].flaw)
        self.match = answered

    def _enter(self, action: Decision, flaw: Flaw | None = None) -> None:
        flaw = "unrecorded" if self.board_unknown else flaw
        self.record.entries.append(Entry(self.match.situation, action, flaw))

    def _mark_gap(self) -> None:
        """Note that a play is missing or guessed here, unless an earlier one already is."""
        if self.first_gap is None:
            self.first_gap = len(self.record.entries)

    def _distrust_since(self, first: int) -> None:
        """Mark every entry from `first` on as unrecorded, since its board may be wrong."""
        entries = self.record.entries
        entries[first:] = [replace(entry, flaw="unrecorded") for entry in entries[first:]]
        self.board_unknown = True

    def _error(self, cause: GameCause, **facts: int) -> FormatError:
        move = max(self.record.move_numbers(), default=0)
        return FormatError(cause, game=self.record.number, move=move, **facts)


def _is_illegal_play(entry: Entry) -> bool:
    return entry.flaw == "illegal" and isinstance(entry.action, Move)
