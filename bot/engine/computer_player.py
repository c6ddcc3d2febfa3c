"""The computer as an opponent and as a coach."""

from random import Random

from bot.engine import sage, stakes
from bot.engine.computer_levels import Level
from bot.engine.cube_action import cube_advice, shallow_no_double
from bot.engine.evaluations import NEGLIGIBLE, Hint
from bot.engine.search import DEEP, all_plays, best_plays
from bot.rules import Dice, Match, Play, Seat, Situation, Win
from bot.rules.actions import Accept, Action, Double, Drop, Move, Refuse, Take

_HINTED_PLAYS = 5


def hint(situation: Situation) -> Hint:
    """Find the best plays of the roll, or the right cube action if there is no roll yet."""
    if not situation.dice:
        return Hint(cube=cube_advice(situation))
    best = best_plays(situation, situation.dice, _HINTED_PLAYS)
    return Hint(tuple(candidate.ranked() for candidate in best if candidate.play.steps))


def decide(match: Match, seat: Seat, level: Level) -> Action | None:
    """Choose the computer's next action, or None to roll. Levels differ only in checker play."""
    now = match.situation
    if match.offer and match.offer.seat != seat and match.offer.win:
        return Accept(seat) if _is_enough(now, seat, match.offer.win) else Refuse(seat)
    if now.dice:
        return Move(seat, _choose_play(now, now.dice, level).steps)
    if now.doubled:
        return Take(seat) if cube_advice(now).should_take else Drop(seat)
    advice = shallow_no_double(now) or cube_advice(now)
    return Double(seat) if advice.should_double else None


def _choose_play(situation: Situation, dice: Dice, level: Level) -> Play:
    if not level.noise:
        return best_plays(situation, dice)[0].play
    ranked = all_plays(situation, dice)
    if ranked[0].is_won_race:
        return ranked[0].play  # where most plays are equal, a random one would look absurd
    # Seeded by the situation, so that a turn that is resumed after a restart plays the same.
    misjudge = Random(repr(situation)).gauss
    return max(ranked, key=lambda c: c.equity + misjudge(0, level.noise)).play


def _is_enough(situation: Situation, seat: Seat, win: Win) -> bool:
    """Whether a resignation is worth as much to `seat` as playing on."""
    if win >= situation.worst_loss(1 - seat):
        return True
    if situation.dice:
        playing_on = best_plays(situation, situation.dice)[0].equity
    else:
        playing_on = sage.before_roll(situation, DEEP).equity
    sign = 1 if seat == situation.turn else -1  # equities are those of the player on roll
    return sign * (stakes.after_win(situation, sign * win) - playing_on) > -NEGLIGIBLE
