"""Making a record from a file's transcript, by playing it through the rules."""

from itertools import chain

from bot.formats.causes import FileCause, VariantCause
from bot.formats.errors import FormatError
from bot.formats.file_limits import MAX_ILLEGAL_PLAYS, MAX_NAME, MAX_POINTS
from bot.formats.game_reconstruction import GameReconstruction
from bot.formats.match_record import MatchRecord, remark_if_cut_short
from bot.formats.transcript import GameNotes, Transcript
from bot.rules import START, Position, Ruleset, Situation, Variant
from bot.rules.actions import Double

_NACKGAMMON = Ruleset(variant="nackgammon").start
_HYPERGAMMON_SIDE = {24: 1, 23: 1, 22: 1}
_HYPERGAMMON = Position.of(_HYPERGAMMON_SIDE, _HYPERGAMMON_SIDE)
_GAMES_TO_TELL_THE_VARIANT = 3


def reconstruct(transcript: Transcript) -> MatchRecord:
    """Play each game of the transcript through the rules. Raises FormatError if one cannot be."""
    length, games = transcript.length, transcript.games
    if not games:
        raise FormatError(FileCause.NO_GAMES)
    rules = _rules(transcript)
    records, illegal_plays_left = [], MAX_ILLEGAL_PLAYS
    for earlier, game in zip([None, *games], games, strict=False):
        _check_score(game, length)
        crawford = rules.cube and _is_crawford(game, earlier, length)
        start = Situation(
            rules.start, score=game.score, length=length, crawford=crawford, rules=rules
        )
        played = GameReconstruction(game, start, illegal_plays_left)
        records.append(played.finish())
        illegal_plays_left = played.illegal_plays_left
    left, right = (name[:MAX_NAME] for name in transcript.names)
    remarks = transcript.remarks + remark_if_cut_short(records, length)
    return MatchRecord((left, right), length, records, rules, remarks)


def _rules(transcript: Transcript) -> Ruleset:
    """The rules that the file states, unless its moves show otherwise."""
    notes = chain.from_iterable(game.notes for game in transcript.games)
    cube = transcript.cube or any(isinstance(note, Double) for note in notes)
    jacoby = transcript.jacoby and cube and not transcript.length
    named = transcript.variant != "standard"
    return Ruleset(cube, jacoby, transcript.variant if named else _variant(transcript.games))


def _variant(games: list[GameNotes]) -> Variant:
    """Tell the variant of a file that names none, by the starting position that its plays fit."""
    for game in games[:_GAMES_TO_TELL_THE_VARIANT]:
        nackgammon = _fits(game, _NACKGAMMON)
        if not nackgammon and not _fits(game, _HYPERGAMMON):
            break
        if not _fits(game, START):
            if not nackgammon:
                raise FormatError(VariantCause.HYPERGAMMON)
            return "nackgammon"
    return "standard"


def _fits(game: GameNotes, start: Position) -> bool:
    """Whether every play of the game is legal when it starts from this position."""
    try:
        GameReconstruction(game, Situation(start), illegal_plays_left=0)
    except FormatError:
        return False
    return True


def _check_score(game: GameNotes, length: int) -> None:
    if not all(0 <= number < MAX_POINTS for number in (length, game.points, *game.score)):
        raise FormatError(FileCause.IMPOSSIBLE_SCORE, game=game.number)
    if length and max(game.score) >= length:
        raise FormatError(
            FileCause.MATCH_ALREADY_WON, game=game.number, score=game.score, length=length
        )


def _is_crawford(game: GameNotes, earlier: GameNotes | None, length: int) -> bool:
    """Whether this is the Crawford game, by what the file says or else by the game before."""
    if game.score.count(length - 1) != 1:
        return False
    if game.crawford is not None:
        return game.crawford
    if earlier and length - 1 in earlier.score:
        return False
    # If the game before is missing, it may have been the Crawford game. A double here shows so.
    follows = earlier is not None and earlier.number == game.number - 1
    return follows or not any(isinstance(note, Double) for note in game.notes)
