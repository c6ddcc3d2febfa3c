"""The sentence for each cause that the formats give. mypy fails if a cause has none."""

from collections.abc import Mapping
from typing import Any

from babel.numbers import format_decimal

from bot.formats.causes import (
    Cause,
    ExportCause,
    FileCause,
    GameCause,
    IdCause,
    LineCause,
    PartCause,
    VariantCause,
)
from bot.language import Language

Facts = Mapping[str, Any]

_XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
_POSITION_ID = "4HPwATDgc/ABMA"
_MATCH_ID = "cAkAAAAAAAAE"


def explain(lang: Language, cause: Cause, facts: Facts) -> str:
    match cause:
        case IdCause():
            return _id(lang, cause, facts)
        case FileCause():
            return _file(lang, cause, facts)
        case PartCause():
            return _part(lang, cause, facts)
        case VariantCause():
            return _variant(lang, cause, facts)
        case LineCause():
            return _line(lang, cause, facts)
        case GameCause():
            return _game(lang, cause, facts)
        case ExportCause():
            return _export(lang, cause, facts)


def _id(lang: Language, cause: IdCause, facts: Facts) -> str:
    match cause:
        case IdCause.TOO_LONG:
            return lang.plural(
                "That is too long for an ID: the limit is {limit} character.",
                "That is too long for an ID: the limit is {limit} characters.",
                facts["limit"],
                limit=format_decimal(facts["limit"], locale=lang.locale),
            )
        case IdCause.NOT_AN_ID:
            return lang.say(
                "That is not an XGID or a GNU Backgammon ID. They look like `{xgid}` and "
                "`{position_id}`.",
                xgid=_XGID,
                position_id=_POSITION_ID,
            )
        case IdCause.SEVERAL:
            return lang.say("That holds more than one position. Send one at a time.")
        case IdCause.IMPOSSIBLE_POSITION:
            return _impossible(lang, facts["error"].explain(lang))
        case IdCause.INCOMPLETE_XGID:
            return lang.say(
                "That XGID is incomplete. It has 26 characters for the board, then the cube, its "
                "owner, the turn, the dice, both scores, Crawford and the match length, joined by"
                " colons."
            )
        case IdCause.BEAVER:
            # Translators: a beaver and a raccoon are immediate redoubles.
            return lang.say("That XGID is of a beaver or raccoon, which are not played here.")
        case IdCause.CUBE_TOO_HIGH:
            return lang.say("That XGID's cube is above {limit}.", **facts)
        case IdCause.NO_POSITION_ID:
            return lang.say(
                "That has a match ID, but the position ID is missing or incomplete. It has 14 "
                "characters, such as `{example}`.",
                example=_POSITION_ID,
            )
        case IdCause.BEYOND_THE_BOARD:
            # Translators: "it" is a position.
            return _impossible(lang, lang.say("It has checkers beyond the end of the board."))
        case IdCause.BAD_LAST_CHARACTER:
            return _impossible(lang, lang.say("No position ID ends with that character."))
        case IdCause.NOT_A_MATCH_ID:
            return lang.say(
                "The match ID is incomplete, or is not one. It has 12 characters, such as "
                "`{example}`.",
                example=_MATCH_ID,
            )


def _impossible(lang: Language, reason: str) -> str:
    return " ".join([lang.say("That position is impossible."), reason])


def _file(lang: Language, cause: FileCause, facts: Facts) -> str:
    match cause:
        case FileCause.EMPTY:
            return lang.say("That file is empty. Export the match again.")
        case FileCause.CUT_SHORT:
            return lang.say("That file is cut short. Export it again.")
        case FileCause.DAMAGED:
            return lang.say("That file is damaged, and does not unpack. Save it again.")
        case FileCause.TOO_LARGE:
            return lang.say("That file is too large: the limit is {megabytes} MB.", **facts)
        case FileCause.UNPACKS_TOO_LARGE:
            return lang.say("That file unpacks to over {megabytes} MB, the limit.", **facts)
        case FileCause.TOO_MUCH_DATA:
            return lang.say("That file holds far more than a match does.")
        case FileCause.TOO_MANY_GAMES:
            return lang.plural(
                "That file has over {count} game, the limit.",
                "That file has over {count} games, the limit.",
                facts["limit"],
            )
        case FileCause.TOO_MANY_MOVES:
            return lang.plural(
                "That file has over {limit} move, the limit.",
                "That file has over {limit} moves, the limit.",
                facts["limit"],
                limit=format_decimal(facts["limit"], locale=lang.locale),
            )
        case FileCause.LOCKED_ZIP:
            return lang.say(
                "That zip file has a password or an unusual compression. Unpack it, and send the "
                "match inside."
            )
        case FileCause.NO_MATCH_IN_ZIP:
            return lang.say("That zip file holds no .mat, .txt, .sgf, .xg, .xgp or .bgf file.")
        case FileCause.SEVERAL_IN_ZIP:
            return lang.plural(
                "That zip file holds {count} match file. Send one at a time.",
                "That zip file holds {count} match files. Send one at a time.",
                facts["files"],
            )
        case FileCause.FIBS_OLDMOVES:
            # Translators: "FIBS oldmoves" is the name of a file format.
            return lang.say(
                "That is a FIBS oldmoves file. Open it in GNU Backgammon, export the match as a "
                ".mat file, and send that."
            )
        case FileCause.GNUBG_EXPORT:
            return lang.say(
                "That is GNU Backgammon's text or HTML export, which is made for reading. Send "
                "the .sgf file that it saves, or export the match as a .mat file."
            )
        case FileCause.OTHER_ARCHIVE:
            return lang.say("That is a .rar or .7z file. Unpack it, and send the match inside.")
        case FileCause.DOCUMENT:
            return lang.say("That is an RTF or PDF document. Send the match as plain text.")
        case FileCause.OTHER_GAME:
            return lang.say("That .sgf file is of another game, such as Go, and not of backgammon.")
        case FileCause.NOT_A_MATCH:
            return lang.say(
                "That is not a backgammon match. Send a .mat, .txt, .sgf, .xg, .xgp or .bgf file."
            )
        case FileCause.SEVERAL_MATCHES:
            return lang.say("That file holds more than one match. Send one at a time.")
        case FileCause.NO_LENGTH:
            # Translators: keep `7 point match` in English, as files have it.
            return lang.say(
                "That match does not give its length. It needs a line such as `7 point match` "
                "above the first game, with 0 for money play."
            )
        case FileCause.NO_GAMES:
            return lang.say("That file has no games in it.")
        case FileCause.NO_MOVES:
            return lang.say("No move was found in that file, so there is nothing to judge.")
        case FileCause.NO_MOVE_TO_JUDGE:
            return lang.say(
                "No move in that file can be judged: the first of each game is missing, or is not "
                "legal from the starting position."
            )
        case FileCause.ONLY_A_POSITION:
            return lang.say("That file holds one position, and not a match.")
        case FileCause.CUBE_TOO_HIGH:
            return lang.say("That position's cube is above {limit}.", **facts)
        case FileCause.IMPOSSIBLE_BOARD:
            where = lang.say("Game {game} has an impossible position.", game=facts["game"])
            return " ".join([where, facts["error"].explain(lang)])
        case FileCause.IMPOSSIBLE_SCORE:
            return lang.say("Game {game} has an impossible score.", **facts)
        case FileCause.MATCH_ALREADY_WON:
            return lang.say(
                "Game {game} starts at {score}, when a match to {length} is already over.",
                game=facts["game"],
                score="{}-{}".format(*facts["score"]),
                length=facts["length"],
            )


def _part(lang: Language, cause: PartCause, facts: Facts) -> str:
    advice = lang.say("Export the match as a .mat file, and send that.")
    return " ".join([_not_understood(lang, cause, facts), advice])


def _not_understood(lang: Language, cause: PartCause, facts: Facts) -> str:
    match cause:
        case PartCause.LAYOUT:
            # Translators: {suffix} is a kind of file, such as .xg.
            return lang.say(
                "That {suffix} file is laid out in a way that is not known here.", **facts
            )
        case PartCause.BRACKETS:
            return lang.say("That .sgf file has a bracket or other text out of place.")
        case PartCause.PROPERTY:
            # Translators: {property} is a piece of the file, such as RE[2:1].
            return lang.say("In game {game}, `{property}` is not understood.", **facts)
        case PartCause.FIELD:
            return lang.say(
                "In that .bgf file, the field `{field}` is missing or not understood.", **facts
            )
        case PartCause.NO_PLAYER:
            return lang.say("Game {game} has a turn or a win that is neither player's.", **facts)


def _variant(lang: Language, cause: VariantCause, facts: Facts) -> str:
    match cause:
        case VariantCause.SET_UP_POSITION:
            return lang.say("That match uses a position that was set up, which is not played here.")
        case VariantCause.SEVERAL_STARTS:
            return lang.say(
                "That match uses more than one starting position, which is not played here."
            )
        case VariantCause.BEAVERS:
            # Translators: a beaver is an immediate redouble.
            return lang.say("That match uses beavers, which is not played here.")
        case VariantCause.HYPERGAMMON:
            return lang.say("That match uses hypergammon, which is not played here.")
        case VariantCause.LONGGAMMON:
            return lang.say("That match uses LongGammon, which is not played here.")
        case VariantCause.NAMED:
            return lang.say(
                "That match uses the variant {name}, which is not played here.", **facts
            )
        case VariantCause.UNNAMED:
            return lang.say("That match uses another variant, which is not played here.")


def _line(lang: Language, cause: LineCause, facts: Facts) -> str:
    match cause:
        case LineCause.BAD_HEADING:
            return lang.say(
                "Line {line} cannot be read: it should give both names and scores, "
                "as in `Ann : 0  Bo : 0`.",
                **facts,
            )
        case LineCause.NO_ROLL:
            return lang.say(
                "Line {line} cannot be read: a move starts with its roll, as in `31: 8/5 6/5`.",
                **facts,
            )
        case LineCause.STRAY_TEXT:
            return lang.say(
                "Line {line} cannot be read: it has other text before a result or cube action.",
                **facts,
            )
        case LineCause.TOO_MANY_MOVES:
            return lang.say(
                "Line {line} cannot be read: it has more than one move for each player.", **facts
            )
        case LineCause.PLAY_AFTER_CUBE:
            return lang.say(
                "Line {line} cannot be read: a play follows a cube action with no roll.", **facts
            )
        case LineCause.BAD_PLAY:
            return lang.say(
                "Line {line} cannot be read: a play gives each checker's two points, "
                "as in `31: 8/5 6/5`.",
                **facts,
            )
        case LineCause.IMPOSSIBLE_SET_UP:
            return lang.say(
                "Line {line} cannot be read: the position that it sets up is impossible.", **facts
            )
        case LineCause.IMPOSSIBLE_BOARD:
            return lang.say(
                "Line {line} cannot be read: the position after its illegal play is impossible.",
                **facts,
            )


def _game(lang: Language, cause: GameCause, facts: Facts) -> str:
    """Say where a game went wrong, and how. Only some causes can arise before the first move."""
    match cause:
        case GameCause.WINNER_UNCLEAR if facts["move"]:
            # Translators: keep `Wins` in English, as files have it.
            return lang.say(
                "In game {game}, after move {move}, `Wins` has lost its indentation, which says "
                "whose win it is.",
                **facts,
            )
        case GameCause.WINNER_UNCLEAR:
            # Translators: keep `Wins` in English, as files have it.
            return lang.say(
                "In game {game}, at its start, `Wins` has lost its indentation, which says whose "
                "win it is.",
                **facts,
            )
        case GameCause.PLAY_AFTER_END:
            return lang.say(
                "In game {game}, after move {move}, play goes on after the game has ended.", **facts
            )
        case GameCause.DOUBLE_UNANSWERED:
            return lang.say(
                "In game {game}, after move {move}, a double is neither taken nor dropped.", **facts
            )
        case GameCause.NO_DOUBLE_TO_ANSWER if facts["move"]:
            return lang.say(
                "In game {game}, after move {move}, there is no double to take or drop.", **facts
            )
        case GameCause.NO_DOUBLE_TO_ANSWER:
            return lang.say(
                "In game {game}, at its start, there is no double to take or drop.", **facts
            )
        case GameCause.BAD_DIE if facts["move"]:
            return lang.say(
                "In game {game}, after move {move}, a die does not show 1 to 6.", **facts
            )
        case GameCause.BAD_DIE:
            return lang.say("In game {game}, at its start, a die does not show 1 to 6.", **facts)
        case GameCause.CUBE_TOO_HIGH:
            return lang.say(
                "In game {game}, after move {move}, the cube goes above {limit}.", **facts
            )
        case GameCause.TOO_MANY_ILLEGAL_PLAYS if facts["move"]:
            return lang.plural(
                "In game {game}, after move {move}, the match has over {count} illegal play.",
                "In game {game}, after move {move}, the match has over {count} illegal plays.",
                facts["limit"],
                **facts,
            )
        case GameCause.TOO_MANY_ILLEGAL_PLAYS:
            return lang.plural(
                "In game {game}, at its start, the match has over {count} illegal play.",
                "In game {game}, at its start, the match has over {count} illegal plays.",
                facts["limit"],
                **facts,
            )


def _export(lang: Language, cause: ExportCause, facts: Facts) -> str:
    match cause:
        case ExportCause.CUBE_TOO_HIGH:
            return lang.say("A GNU Backgammon ID cannot hold a cube of {cube}.", **facts)
        case ExportCause.RULES_NOT_IN_XGID:
            return lang.say("An XGID cannot hold the rules of this variant.")
        case ExportCause.RULES_NOT_IN_GNUBG_ID:
            return lang.say("A GNU Backgammon ID cannot hold the rules of this variant.")
        case ExportCause.RULES_NOT_IN_MAT:
            return lang.say("A .mat file cannot hold the rules of this variant.")
