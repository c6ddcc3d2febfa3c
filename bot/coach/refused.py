"""Why the coach turned a request down."""

from enum import Enum, auto


class CoachRefusal(Enum):
    """The cause of a RefusedError about a hint, a report, a drill or a puzzle."""

    HINT_IN_RATED_MATCH = auto()
    HINT_OUT_OF_TURN = auto()
    DRILL_GONE = auto()
    DRILL_ANSWERED = auto()
    NEAR_OWN_RATED_MATCH = auto()
    PROGRESS_IS_PRIVATE = auto()
    PUT_OUTSIDE_SERVER = auto()
    NOTHING_TO_DECIDE = auto()
    PUT_FROM_OWN_MATCH = auto()
    ALREADY_A_PUZZLE = auto()
    TOO_MANY_PUZZLES = auto()
    NEAR_RATED_MATCH = auto()
    NEAR_TODAYS_PUZZLE = auto()
    PUZZLE_GONE = auto()
    PUZZLE_OF_OTHER_SERVER = auto()
    PUZZLE_FROM_OWN_MATCH = auto()
    UNTRIED_PUZZLE = auto()
    UNTRIED_PUZZLE_ELSEWHERE = auto()
    NOT_THE_UPLOADER = auto()
    REPORT_GONE = auto()
    PLAYED_HERE = auto()
    ALREADY_COUNTED = auto()
