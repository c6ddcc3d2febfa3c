"""What the engine answers. Equities are in units of the cube as it stands (EMG)."""

from msgspec import Struct
from msgspec.structs import astuple

from bot.rules import Steps

# Losses of equity, by eXtreme Gammon's convention.
NEGLIGIBLE = 0.001
ERROR = 0.02
BLUNDER = 0.08
PLAIN_CUBE = 0.2  # not doubling is no decision when doubling would lose more than this
_HOPELESS = -0.9


class Chances(Struct, frozen=True):
    """How the game ends if played out. Wins include gammons, and gammons backgammons."""

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float

    def flipped(self) -> Chances:
        """The opponent's chances."""
        return Chances(
            1 - self.win,
            self.lose_gammon,
            self.lose_backgammon,
            self.win_gammon,
            self.win_backgammon,
        )

    def with_win(self, win: float) -> Chances:
        """Return these chances with another chance of winning, and the same shares of gammons."""
        wins = win / self.win if self.win > 0 else 0
        losses = (1 - win) / (1 - self.win) if self.win < 1 else 0
        return Chances(
            win,
            wins * self.win_gammon,
            wins * self.win_backgammon,
            losses * self.lose_gammon,
            losses * self.lose_backgammon,
        )

    def tidied(self) -> Chances:
        return Chances(*map(tidy, astuple(self)))


class RankedPlay(Struct, frozen=True):
    """A play, with the mover's equity and chances after it."""

    steps: Steps
    equity: float
    chances: Chances


class CubeAdvice(Struct, frozen=True):
    """The equity of the player on roll after each cube action, and their chances."""

    no_double: float
    take: float
    drop: float
    chances: Chances
    may_double: bool = True  # if not, the three equities are the same
    # The chance of winning the game that the opponent needs in order to take, at this score and
    # with these gammons. `taker_chance` reaches it exactly when `should_take`. None with no cube.
    take_point: float | None = None
    # The same for the player on roll to double: `chances.win` reaches it exactly when
    # `should_double`. An estimate, since it also depends on how much the next rolls can change.
    # None with no cube, and when `too_good`.
    double_point: float | None = None

    @property
    def taker_chance(self) -> float:
        """The opponent's chance of winning the game."""
        return tidy(1 - self.chances.win)

    @property
    def double(self) -> float:
        """The equity after a double and the right answer to it."""
        return min(self.take, self.drop)

    @property
    def should_double(self) -> bool:
        return self.may_double and self.double >= self.no_double

    @property
    def should_take(self) -> bool:
        return self.take <= self.drop

    @property
    def too_good(self) -> bool:
        """Whether playing on for a gammon is worth more than a dropped double."""
        return self.no_double > self.drop


class Hint(Struct, frozen=True):
    """Advice on a situation: the best plays, best first, or the cube action if it has no dice."""

    plays: tuple[RankedPlay, ...] = ()
    cube: CubeAdvice | None = None


class Verdict(Struct, frozen=True, omit_defaults=True):
    """One entry of a match, judged. A loss is None where there was nothing to decide."""

    chance: float  # seat 0's of winning the match afterwards, or the game if that is all there is
    luck: float = 0.0  # the equity that the roll gained over an average one
    play_loss: float | None = None
    cube_loss: float | None = None  # with a play, the loss by not doubling before the roll
    best: Steps = ()  # a better play than the one made, if there is one
    # Only where `play_loss` is an error: the mover's chances after their play, and after `best`.
    made_chances: Chances | None = None
    best_chances: Chances | None = None
    cube: CubeAdvice | None = None  # only where `cube_loss` is an error


def doubling_loss(no_double: float, take: float, drop: float, doubled: bool) -> float | None:
    """The loss by doubling, or by not. None for a right choice that is too plain to count."""
    double = min(take, drop)
    loss = tidy(max(no_double, double) - (double if doubled else no_double))
    plain = (
        abs(no_double - take) < NEGLIGIBLE
        or no_double - double > PLAIN_CUBE
        or max(no_double, take) < _HOPELESS
    )
    return None if plain and loss < NEGLIGIBLE else loss


def answering_loss(take: float, drop: float, took: bool) -> float | None:
    """The loss by taking, or by dropping, given the doubler's equities. None if they are equal."""
    if abs(take - drop) < NEGLIGIBLE:
        return None
    return tidy((take if took else drop) - min(take, drop))


def tidy(number: float) -> float:
    """Round a number to the digits that mean something. The result is never -0.0."""
    return round(number, 4) + 0.0
