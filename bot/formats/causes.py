"""Each cause for which an ID or a file is refused. A comment names the facts that come with it."""

from enum import Enum, auto


class IdCause(Enum):
    """Why pasted text gives no position."""

    TOO_LONG = auto()  # limit
    NOT_AN_ID = auto()
    SEVERAL = auto()
    IMPOSSIBLE_POSITION = auto()  # error, a PositionError
    INCOMPLETE_XGID = auto()
    BEAVER = auto()
    CUBE_TOO_HIGH = auto()  # limit
    NO_POSITION_ID = auto()
    BEYOND_THE_BOARD = auto()
    BAD_LAST_CHARACTER = auto()
    NOT_A_MATCH_ID = auto()


class FileCause(Enum):
    """Why a file cannot be opened, or does not hold one match."""

    EMPTY = auto()
    CUT_SHORT = auto()
    DAMAGED = auto()  # only when its compressed data fails the format's own checks

    # Limits
    TOO_LARGE = auto()  # megabytes
    UNPACKS_TOO_LARGE = auto()  # megabytes
    TOO_MUCH_DATA = auto()
    TOO_MANY_GAMES = auto()  # limit
    TOO_MANY_MOVES = auto()  # limit

    # Zip files
    LOCKED_ZIP = auto()
    NO_MATCH_IN_ZIP = auto()
    SEVERAL_IN_ZIP = auto()  # files

    # Other kinds of file
    FIBS_OLDMOVES = auto()
    GNUBG_EXPORT = auto()
    OTHER_ARCHIVE = auto()
    DOCUMENT = auto()
    OTHER_GAME = auto()
    NOT_A_MATCH = auto()

    # What the file says of its match
    SEVERAL_MATCHES = auto()
    NO_LENGTH = auto()
    NO_GAMES = auto()
    NO_MOVES = auto()
    NO_MOVE_TO_JUDGE = auto()
    ONLY_A_POSITION = auto()
    CUBE_TOO_HIGH = auto()  # limit
    IMPOSSIBLE_BOARD = auto()  # game, error, a PositionError
    IMPOSSIBLE_SCORE = auto()  # game
    MATCH_ALREADY_WON = auto()  # game, score, length


class PartCause(Enum):
    """Which part of an `.sgf`, `.xg` or `.bgf` file is not understood, though the file is whole."""

    LAYOUT = auto()  # suffix
    BRACKETS = auto()
    PROPERTY = auto()  # game, property
    FIELD = auto()  # field
    NO_PLAYER = auto()  # game


class VariantCause(Enum):
    """What a file's match uses that is not played here."""

    SET_UP_POSITION = auto()
    SEVERAL_STARTS = auto()
    BEAVERS = auto()
    HYPERGAMMON = auto()
    LONGGAMMON = auto()
    NAMED = auto()  # name, as the file gives it
    UNNAMED = auto()


class LineCause(Enum):
    """Why a line of a `.mat` file cannot be read. Each comes with `line`, the line's number."""

    BAD_HEADING = auto()
    NO_ROLL = auto()
    STRAY_TEXT = auto()
    TOO_MANY_MOVES = auto()
    PLAY_AFTER_CUBE = auto()
    BAD_PLAY = auto()
    IMPOSSIBLE_SET_UP = auto()
    IMPOSSIBLE_BOARD = auto()


class GameCause(Enum):
    """Why a file's game cannot be followed.

    Each comes with `game`, its number, and `move`, the last move that was followed, or 0.
    """

    WINNER_UNCLEAR = auto()
    PLAY_AFTER_END = auto()
    DOUBLE_UNANSWERED = auto()
    NO_DOUBLE_TO_ANSWER = auto()
    BAD_DIE = auto()
    CUBE_TOO_HIGH = auto()  # limit
    TOO_MANY_ILLEGAL_PLAYS = auto()  # limit


class ExportCause(Enum):
    """Why a position or a match cannot be written in a format."""

    CUBE_TOO_HIGH = auto()  # cube
    RULES_NOT_IN_XGID = auto()
    RULES_NOT_IN_GNUBG_ID = auto()
    RULES_NOT_IN_MAT = auto()


Cause = IdCause | FileCause | PartCause | VariantCause | LineCause | GameCause | ExportCause
