"""A match as a state machine: `match.after(action)` is the next state, or a RuleError."""

from enum import StrEnum
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.actions import (
    Abort,
    Accept,
    Action,
    Double,
    Drop,
    Forfeit,
    Move,
    Offer,
    Opening,
    Refuse,
    Roll,
    Take,
)
from bot.rules.causes import ActionCause, PlayCause
from bot.rules.errors import PlayError, RuleError
from bot.rules.plays import Steps, find_play, legal_plays
from bot.rules.position import CHECKERS, OFF, Dice, Position, Seat
from bot.rules.ruleset import STANDARD, Ruleset, Win
from bot.rules.situation import MAX_LENGTH, SINGLE_GAME, Situation


class Turn(Struct, frozen=True):
    """A roll and its play, in the mover's numbers."""

    seat: Seat
    dice: Dice
    steps: Steps


class Ending(StrEnum):
    """What brought a game to its end."""

    BORNE_OFF = "borne_off"
    DROPPED = "dropped"
    RESIGNED = "resigned"
    CONCEDED = "conceded"
    OUT_OF_TIME = "out_of_time"
    AWARDED = "awarded"  # by a tournament's organiser
    CANCELLED = "cancelled"  # with no result

    @property
    def is_forfeit(self) -> bool:
        """Whether the loser forfeited, which costs the match or a single game's worst loss."""
        return self in _FORFEITS.values()


_FORFEITS = {
    "conceded": Ending.CONCEDED,
    "left": Ending.CONCEDED,
    "time": Ending.OUT_OF_TIME,
    "deadline": Ending.OUT_OF_TIME,
    "awarded": Ending.AWARDED,
}


class Result(Struct, frozen=True):
    """How one game ended."""

    winner: Seat
    win: Win
    cube: int
    ending: Ending = Ending.BORNE_OFF

    @property
    def points(self) -> int:
        return self.win * self.cube


class Match(Struct, frozen=True):
    """A match, or a single game, as it stands between two actions."""

    situation: Situation
    game: int = 0  # its number; 0 before the first opening
    result: Result | None = None  # of the game that has just ended
    over: bool = False
    last_turn: Turn | None = None  # in this game
    turns: tuple[int, int] = (0, 0)  # how many each seat has had in the match
    offer: Offer | None = None  # awaits its answer, and lapses if play goes on
    offered: tuple[Seat, ...] = ()  # who has used this turn's one offer

    @classmethod
    def to(cls, length: int, rules: Ruleset = STANDARD) -> Self:
        """Return a new match to `length` points, which awaits its first `Opening`."""
        if not SINGLE_GAME <= length <= MAX_LENGTH:
            raise RuleError(ActionCause.BAD_LENGTH, limit=MAX_LENGTH)
        return cls(Situation(rules.start, length=length, rules=rules))

    @property
    def winner(self) -> Seat | None:
        """Who has won the match; None while it runs, and if it ended with no result."""
        return self.result.winner if self.over and self.result else None

    @property
    def ending(self) -> Ending | None:
        """How the latest game ended; None while it runs."""
        return self.result.ending if self.result else Ending.CANCELLED if self.over else None

    @property
    def awaited(self) -> Seat:
        """The player who must act next: the one who has an offer to answer, or else `to_act`."""
        return 1 - self.offer.seat if self.offer else self.situation.to_act

    @property
    def between_games(self) -> bool:
        return not self.over and (self.game == 0 or self.result is not None)

    @property
    def each_has_had_two_turns(self) -> bool:
        """Whether both players have had two turns. Before that, a match has hardly begun."""
        return min(self.turns) >= 2

    def dice_for(self, seat: Seat) -> Dice:
        """The roll that `seat` has to play. Raises RuleError if they have none."""
        self._expect_turn(seat)
        if not self.situation.dice:
            raise RuleError(ActionCause.NOT_ROLLED)
        return self.situation.dice

    def after(self, action: Action) -> Match:
        """Return the match after this action. Raises RuleError if the rules do not allow it."""
        if self.over:
            raise RuleError(ActionCause.MATCH_OVER)
        if self.between_games != isinstance(action, Opening):
            raise RuleError(ActionCause.MISPLACED_OPENING)
        now = self.situation
        match action:
            case Opening(throws):
                return self._opened(throws[-1])
            case Roll(seat, dice):
                self._expect_turn(seat)
                if now.dice:
                    raise RuleError(ActionCause.ALREADY_ROLLED)
                return self._with(replace(now, dice=dice))
            case Move(seat, steps):
                return self._moved(Turn(seat, self.dice_for(seat), steps))
            case Double(seat):
                self._expect_turn(seat)
                if cause := now.no_double_because():
                    raise RuleError(cause)
                return self.after_double()
            case Take(seat):
                self._expect_double(seat)
                return self._with(now.after_take())
            case Drop(seat):
                self._expect_double(seat)
                return self._lost(seat, Win.SINGLE, Ending.DROPPED)
            case Offer():
                return self._offered(action)
            case Accept(seat):
                offer = self._open_offer()
                if offer.seat == seat:
                    raise RuleError(ActionCause.OWN_OFFER)
                if offer.win:
                    return self._lost(offer.seat, offer.win, Ending.RESIGNED)
                return self._called_off()
            case Refuse():
                self._open_offer()
                return replace(self, offer=None)
            case Forfeit(seat, "deadline"):  # only in stored logs, where it cost a single game
                return self._forfeited(seat, Win.SINGLE, _FORFEITS["deadline"])
            case Forfeit(seat, cause):
                return self._forfeited(seat, self.situation.worst_loss(seat), _FORFEITS[cause])
            case Abort():
                return self._called_off()

    # The next two check no rule, because a match file may hold an illegal action that stood.

    def after_double(self) -> Match:
        """Return the match once the player on roll has doubled."""
        return self._with(replace(self.situation, doubled=True))

    def after_turn(self, position: Position, turn: Turn | None = None) -> Match:
        """Return the match once the player on roll has moved the checkers to `position`.

        If all of theirs are off, they have won the game.
        """
        now, other = self.situation, 1 - self.situation.turn
        situation = replace(now, position=position.flipped(), turn=other, dice=None)
        moved = Match(situation, self.game, last_turn=turn, turns=_add(self.turns, now.turn, 1))
        if position.mine[OFF] == CHECKERS:
            return moved._lost(other, situation.worst_loss(other), Ending.BORNE_OFF)
        return moved

    def _with(self, situation: Situation) -> Match:
        return replace(self, situation=situation, offer=None)

    def _opened(self, throw: Dice) -> Match:
        score, length, rules = self.situation.score, self.situation.length, self.situation.rules
        last_winner = self.result.winner if self.result else None
        seat, dice = rules.first_turn(throw, last_winner)
        crawford = (
            rules.cube
            and last_winner is not None
            and score[last_winner] == length - 1 > score[1 - last_winner]
        )
        situation = Situation(
            rules.start, seat, dice, score=score, length=length, crawford=crawford, rules=rules
        )
        return Match(situation, self.game + 1, turns=self.turns)

    def _moved(self, turn: Turn) -> Match:
        now = self.situation
        if turn.steps and not find_play(now.position, turn.dice, turn.steps):
            raise PlayError(PlayCause.NOT_LEGAL)
        if not turn.steps and legal_plays(now.position, turn.dice):
            raise PlayError(PlayCause.MUST_PLAY)
        return self.after_turn(now.position.after(turn.steps), turn)

    def _offered(self, offer: Offer) -> Match:
        if self.offer:
            raise RuleError(ActionCause.OFFER_WAITING)
        if offer.seat in self.offered:
            raise RuleError(ActionCause.ALREADY_OFFERED)
        if offer.win and self.situation.doubled:
            raise RuleError(ActionCause.RESIGNING_DURING_DOUBLE)
        if offer.win and offer.win > self.situation.worst_loss(offer.seat):
            if offer.win == Win.GAMMON:
                raise RuleError(ActionCause.GAMMON_IMPOSSIBLE)
            raise RuleError(ActionCause.BACKGAMMON_IMPOSSIBLE)
        return replace(self, offer=offer, offered=(*self.offered, offer.seat))

    def _lost(self, loser: Seat, win: Win, ending: Ending) -> Match:
        now = self.situation
        result = Result(1 - loser, win, now.cube.value, ending)
        score = _add(now.score, result.winner, result.points)
        situation = replace(now, score=score, dice=None, doubled=False)
        return replace(self._with(situation), result=result, over=max(score) >= now.length)

    def _forfeited(self, seat: Seat, win: Win, ending: Ending) -> Match:
        """End the game as lost by `seat`, and give the opponent every point that they need."""
        lost = self._lost(seat, win, ending)
        if not (length := self.situation.length):
            return lost
        score = _add(self.situation.score, 1 - seat, length - self.situation.score[1 - seat])
        return replace(lost, situation=replace(lost.situation, score=score), over=True)

    def _called_off(self) -> Match:
        return replace(self, over=True, offer=None)

    def _open_offer(self) -> Offer:
        if not self.offer:
            raise RuleError(ActionCause.NO_OFFER_TO_ANSWER)
        return self.offer

    def _expect_turn(self, seat: Seat) -> None:
        now = self.situation
        if seat != now.to_act:
            if now.doubled:
                raise RuleError(ActionCause.OPPONENT_TO_ANSWER)
            if now.dice:
                raise RuleError(ActionCause.OPPONENT_TO_MOVE)
            raise RuleError(ActionCause.OPPONENT_TO_ROLL)
        if now.doubled:
            raise RuleError(ActionCause.DOUBLE_UNANSWERED)

    def _expect_double(self, seat: Seat) -> None:
        if not self.situation.doubled:
            raise RuleError(ActionCause.NO_DOUBLE_TO_ANSWER)
        if seat != self.situation.to_act:
            raise RuleError(ActionCause.OWN_DOUBLE)


def _add(pair: tuple[int, int], seat: Seat, amount: int) -> tuple[int, int]:
    return (pair[0] + amount, pair[1]) if seat == 0 else (pair[0], pair[1] + amount)
