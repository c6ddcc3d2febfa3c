"""Which decisions of a rated match count in Skill."""

from collections.abc import Iterator, Sequence

from bot.coach.guard import is_exempt
from bot.engine import Verdict
from bot.formats import Entry
from bot.model.performance import Losses
from bot.rules.actions import Move


def skill_losses(entries: Sequence[Entry], verdicts: Sequence[Verdict]) -> list[Losses]:
    """Add up, for each seat, the decisions on which the bot would not have given advice.

    Nothing that happens later is looked at, so no way of ending a game can take a decision back.
    """
    by_seat = [Losses(), Losses()]
    for entry, verdict, guarded in zip(entries, verdicts, _guarded(entries), strict=True):
        for loss in (verdict.play_loss, verdict.cube_loss):
            if guarded and loss is not None:
                by_seat[entry.action.seat] += Losses(1, loss)
    return by_seat


def _guarded(entries: Sequence[Entry]) -> Iterator[bool]:
    """Yield, for each entry, whether the guard has hidden its board since the roll that led to it.

    The first board past the opening does not pass, because a player can ask about it while the
    play that leads to it is still to be made.
    """
    was_exempt = True
    for entry in entries:
        exempt = is_exempt(entry.situation)
        yield not (exempt or was_exempt)
        if isinstance(entry.action, Move):
            was_exempt = exempt
