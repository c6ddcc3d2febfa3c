"""What each frame of a game's replay shows."""

from msgspec.structs import replace

from bot.formats import Entry, GameRecord
from bot.language import Language
from bot.render.board_view import BoardView, after_steps, stopped, view_of, won
from bot.render.names import Names
from bot.rules import Ending, Win
from bot.rules.actions import Double, Drop, Move, Take


def replay_views(lang: Language, game: GameRecord, names: Names) -> list[BoardView]:
    """List a view for each entry, and one for the end."""
    views = [_view_of_entry(lang, entry, names) for entry in game.entries]
    last = views[-1] if views else view_of(lang, game.opening, names)
    return [*views, _last_view(lang, game, replace(last, play=None))]


def _view_of_entry(lang: Language, entry: Entry, names: Names) -> BoardView:
    before = entry.situation
    view = replace(view_of(lang, before, names), seat=entry.action.seat)
    doubled = replace(before, doubled=True)
    match entry.action:
        case Move(_, ()) if entry.flaw:
            # Translators: a label after the name of a player whose play is missing from the file.
            return replace(view, status=lang.say("not recorded"))
        case Move(_, ()):
            # Translators: a label after a player's name in a replay.
            return replace(view, status=lang.say("cannot move"))
        case Move(_, steps):
            # Translators: a verb, on a label after a player's name in a replay.
            return replace(after_steps(view, steps), status=lang.say("moves"))
        case Double():
            # Translators: a verb, on a label after the name of a player who offers the cube.
            return replace(view, situation=doubled, status=lang.say("doubles"))
        case Take():
            # Translators: a verb, on a label after the name of a player who accepts a double.
            return replace(view, situation=before.after_take(), status=lang.say("takes"))
        case Drop():
            # Translators: a verb, on a label after the name of a player who refuses a double.
            return replace(view, situation=doubled, status=lang.say("drops"))


def _last_view(lang: Language, game: GameRecord, last: BoardView) -> BoardView:
    if game.winner is None:
        cancelled = game.ending == Ending.CANCELLED
        # Translators: a label on the board of a game that nobody won.
        return stopped(last, lang.say("Cancelled") if cancelled else lang.say("Unfinished"))
    white, black = game.score
    score = (white, black + game.points) if game.winner else (white + game.points, black)
    final = replace(last.situation, score=score)
    win = next((win for win in Win if win * final.cube.value == game.points), Win.SINGLE)
    return won(replace(last, situation=final), game.winner, game.points, win, game.ending)
