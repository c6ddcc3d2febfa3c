"""What each frame of a game's replay shows."""

from msgspec.structs import replace

from bot.formats import Entry, GameRecord
from bot.render import board_words
from bot.render.board_view import BoardView, played, stopped, view_of, won
from bot.render.names import Names
from bot.rules import Ending, Win
from bot.rules.actions import Double, Drop, Move, Take


def replay_views(game: GameRecord, names: Names) -> list[BoardView]:
    """One for each entry, and one for the end."""
    views = [_view_of_entry(entry, names) for entry in game.entries]
    last = views[-1] if views else view_of(game.opening, names)
    return [*views, _last_view(game, replace(last, play=None))]


def _view_of_entry(entry: Entry, names: Names) -> BoardView:
    before = entry.situation
    view = replace(view_of(before, names), seat=entry.action.seat)
    match entry.action:
        case Move(_, ()):
            return replace(view, status="not recorded" if entry.flaw else "cannot move")
        case Move(_, steps):
            return replace(played(view, steps), status="moves")
        case Double():
            return replace(view, situation=replace(before, doubled=True), status="doubles")
        case Take():
            return replace(view, situation=before.after_take(), status="takes")
        case Drop():
            return replace(view, situation=replace(before, doubled=True), status="drops")


def _last_view(game: GameRecord, last: BoardView) -> BoardView:
    if game.winner is None:
        return stopped(last, "Cancelled" if game.ending == Ending.CANCELLED else "Unfinished")
    white, black = game.score
    score = (white, black + game.points) if game.winner else (white + game.points, black)
    final = replace(last.situation, score=score)
    win = next((win for win in Win if win * final.cube.value == game.points), Win.SINGLE)
    winnings = board_words.winnings(final, game.points, win, game.ending)
    return won(replace(last, situation=final), game.winner, winnings, game.ending)
