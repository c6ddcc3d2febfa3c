"""Each cause for which the rules refuse something. A comment names the facts that come with it."""

from enum import Enum, auto


class ActionCause(Enum):
    """Why a match cannot start, or cannot take an action now."""

    BAD_LENGTH = auto()  # limit
    MATCH_OVER = auto()
    MISPLACED_OPENING = auto()
    TIED_OPENING = auto()
    OPPONENT_TO_ROLL = auto()
    OPPONENT_TO_MOVE = auto()
    OPPONENT_TO_ANSWER = auto()
    NOT_ROLLED = auto()
    ALREADY_ROLLED = auto()
    DOUBLE_UNANSWERED = auto()
    NO_DOUBLE_TO_ANSWER = auto()
    OWN_DOUBLE = auto()
    NO_OFFER_TO_ANSWER = auto()
    OWN_OFFER = auto()
    OFFER_WAITING = auto()
    ALREADY_OFFERED = auto()
    RESIGNING_DURING_DOUBLE = auto()
    GAMMON_IMPOSSIBLE = auto()
    BACKGAMMON_IMPOSSIBLE = auto()


class DoubleCause(Enum):
    """Why the player on roll cannot double."""

    ALREADY_DOUBLED = auto()
    NO_CUBE = auto()
    CRAWFORD = auto()
    OPPONENT_OWNS_CUBE = auto()
    DEAD_CUBE = auto()
    HIGHEST_CUBE = auto()
    AFTER_ROLL = auto()


class PositionCause(Enum):
    """Why no game could reach a position or a situation."""

    MOVER_NEGATIVE = auto()
    OPPONENT_NEGATIVE = auto()
    MOVER_TOO_MANY = auto()  # checkers, limit
    OPPONENT_TOO_MANY = auto()  # checkers, limit
    WRONG_TOTAL = auto()  # limit
    SHARED_POINT = auto()  # point
    WRONG_BAR = auto()
    EMPTY_BOARD = auto()
    BAD_DIE = auto()
    DOUBLE_WITH_ROLL = auto()
    BAD_CUBE = auto()  # cube
    NEGATIVE_SCORE = auto()
    MATCH_ALREADY_WON = auto()  # score, length
    EARLY_CRAWFORD = auto()


class PlayCause(Enum):
    """Why some steps, or some typed text, are not a legal play. `move` is notation, as "13/9"."""

    # Steps
    NOT_LEGAL = auto()
    MUST_PLAY = auto()
    STEP_LEADS_NOWHERE = auto()

    # Text that is not one move
    TOO_LONG = auto()  # limit
    NOT_A_MOVE = auto()
    NO_SUCH_POINT = auto()  # point
    AMBIGUOUS = auto()  # plays

    # Text whose move the checkers cannot make
    BACKWARDS = auto()
    NO_CHECKER_ON_POINT = auto()  # point
    NO_CHECKER_ON_BAR = auto()
    MUST_ENTER = auto()
    OTHER_MUST_ENTER = auto()
    BLOCKED = auto()  # point
    BLOCKED_ON_THE_WAY = auto()  # point
    NOT_ALL_HOME = auto()
    DIE_TOO_SMALL = auto()  # die, point
    HIGHER_CHECKERS = auto()  # die, point

    # Text whose move does not fit the dice
    TOO_MANY_MOVES = auto()
    TOO_FAR = auto()  # move, pips, total
    TOO_FAR_FROM_BAR = auto()  # move, pips, total
    USES_BOTH_DICE = auto()  # move
    USES_ALL_FOUR = auto()  # move
    NO_DIE_LEFT = auto()  # move
    DIE_DOES_NOT_FIT = auto()  # move, pips, die
    DICE_DO_NOT_FIT = auto()  # move, pips, high, low
    MUST_PLAY_LARGER = auto()  # die
    MUST_PLAY_BOTH = auto()  # die
    DIE_UNPLAYED = auto()  # die
    DOUBLE_UNFINISHED = auto()  # die, left


Cause = ActionCause | DoubleCause | PositionCause | PlayCause
