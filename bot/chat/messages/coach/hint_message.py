"""The engine's advice on one position."""

from collections.abc import Sequence

from bot.chat import text
from bot.chat.address import Address
from bot.chat.message import Message
from bot.chat.messages import board_attachment
from bot.chat.messages.coach.explanations import EQUITY, why_cube, why_play
from bot.engine import CubeAdvice, Hint, RankedPlay
from bot.language import Language
from bot.model import MatchStep, Preferences
from bot.rules import Situation, write_steps

_EQUAL = 0.0005  # a smaller difference in equity would be shown as 0.000


class HintAddress(Address, frozen=True, tag="HintAddress"):
    """Asks for a hint on the turn that the button is under."""

    at: MatchStep


def hint_message(
    lang: Language,
    situation: Situation,
    hint: Hint,
    preferences: Preferences,
    names: tuple[str, str],
) -> Message:
    """Give the best play or cube action and the reason for it, over the board."""
    lines = hint_lines(lang, situation, hint, names)
    drawn = hint.plays[0].steps if hint.plays else ()
    picture = board_attachment.picture(lang, situation, preferences, names=names, draft=drawn)
    return Message("\n".join(lines), attachment=picture)


def hint_lines(
    lang: Language, situation: Situation, hint: Hint, names: tuple[str, str]
) -> list[str]:
    """Word the best play or cube action, and the reason for it."""
    who = text.bold(names[situation.to_act])
    if hint.cube:
        return _cube_lines(lang, situation, hint.cube, who)
    return _play_lines(lang, situation, hint.plays, who)


def hint_taken(lang: Language, name: str) -> str:
    """Tell the channel that a player has had a hint."""
    return "💡 " + lang.say("{who} took a hint.", who=text.bold(name))


def _play_lines(
    lang: Language, situation: Situation, plays: Sequence[RankedPlay], who: str
) -> list[str]:
    assert situation.dice
    roll = text.roll(situation.dice)
    if not plays:
        return [lang.say("{who} cannot move with {roll}.", who=who, roll=roll)]
    best, *others = plays
    values = {"who": who, "roll": roll, "play": write_steps(best.steps)}
    if not others:
        return [lang.say("{who} has only one way to play {roll}: `{play}`.", **values)]
    second = others[0]
    lines = [lang.say("The best play of {roll} for {who} is `{play}`.", **values)]
    if best.equity - second.equity < _EQUAL:
        lines.append(lang.say("`{play}` is just as good.", play=write_steps(second.steps)))
    else:
        lines += [
            lang.say("Compare the next best, `{play}`.", play=write_steps(second.steps)),
            why_play(lang, situation, best.steps, second.steps, who, best.chances, second.chances),
        ]
    lines += [text.small(_ranked(lang, play, best)) for play in plays]
    return [*lines, text.small(" ".join([lang.say("The costs are in equity."), lang.say(EQUITY)]))]


def _ranked(lang: Language, play: RankedPlay, best: RankedPlay) -> str:
    """Write one row of the list of plays: what the play costs, and how often it wins."""
    notation, loss = write_steps(play.steps), best.equity - play.equity
    if play is best:
        # Translators: the first row of a list of plays.
        cost = lang.say("`{play}` best", play=notation)
    else:
        # Translators: a row of a list of plays, with the equity that this one loses.
        cost = lang.say("`{play}` costs {loss}", play=notation, loss=f"{loss:.3f}")
    # Translators: a label beside a play, with the percentage of games that it wins.
    wins = lang.say("wins {chance}", chance=f"{play.chances.win:.1%}")
    return f"{cost} · {wins}"


def _cube_lines(lang: Language, situation: Situation, cube: CubeAdvice, who: str) -> list[str]:
    why = why_cube(lang, situation, cube, who)
    if situation.doubled:
        if cube.should_take:
            verdict = lang.say("{who} should **take**.", who=who)
        else:
            verdict = lang.say("{who} should **drop**.", who=who)
        worth = lang.say(
            "Taking has an equity of {take}, and dropping {drop}.",
            take=_signed(-cube.take),
            drop=_signed(-cube.drop),
        )
    elif not cube.may_double:
        return [lang.say("{who} cannot double here, and should **roll**.", who=who), why]
    else:
        if cube.should_double:
            verdict = lang.say("{who} should **double**.", who=who)
        elif cube.too_good:
            verdict = lang.say("{who} is **too good to double**, and should roll.", who=who)
        else:
            verdict = lang.say("{who} should **roll**, and not double.", who=who)
        worth = lang.say(
            "Rolling has an equity of {no_double}. A double has {take} if it is taken, and {drop}"
            " if it is dropped.",
            no_double=_signed(cube.no_double),
            take=_signed(cube.take),
            drop=_signed(cube.drop),
        )
    return [verdict, why, text.small(f"{worth} " + lang.say(EQUITY))]


def _signed(equity: float) -> str:
    return f"{equity:+z.3f}"
