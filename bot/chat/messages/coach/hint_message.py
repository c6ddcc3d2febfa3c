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
    at: MatchStep


def hint_message(
    lang: Language,
    situation: Situation,
    hint: Hint,
    preferences: Preferences,
    names: tuple[str, str],
) -> Message:
    who = text.bold(names[situation.to_act])
    if hint.cube:
        lines = _cube_lines(lang, situation, hint.cube, who)
    else:
        lines = _play_lines(lang, situation, hint.plays, who)
    drawn = hint.plays[0].steps if hint.plays else ()
    picture = board_attachment.picture(lang, situation, preferences, names=names, draft=drawn)
    return Message("\n".join(lines), attachment=picture)


def hint_taken(lang: Language, name: str) -> str:
    return f"💡 {text.bold(name)} took a hint."


def _play_lines(
    lang: Language, situation: Situation, plays: Sequence[RankedPlay], who: str
) -> list[str]:
    assert situation.dice
    roll = text.roll(situation.dice)
    if not plays:
        return [f"{who} cannot move with {roll}."]
    best, *others = plays
    if not others:
        return [f"{who} has only one way to play {roll}: `{write_steps(best.steps)}`."]
    second = others[0]
    lines = [f"The best play of {roll} for {who} is `{write_steps(best.steps)}`."]
    if best.equity - second.equity < _EQUAL:
        lines.append(f"`{write_steps(second.steps)}` is just as good.")
    else:
        lines += [
            f"Compare the next best, `{write_steps(second.steps)}`.",
            why_play(lang, situation, best.steps, second.steps, who, best.chances, second.chances),
        ]
    for play in plays:
        cost = "best" if play is best else f"costs {best.equity - play.equity:.3f}"
        lines.append(
            text.small(f"`{write_steps(play.steps)}` {cost} · wins {play.chances.win:.1%}")
        )
    return [*lines, text.small(f"The costs are in equity. {EQUITY}")]


def _cube_lines(lang: Language, situation: Situation, cube: CubeAdvice, who: str) -> list[str]:
    why = why_cube(lang, situation, cube, who)
    if situation.doubled:
        verdict = f"{who} should **take**." if cube.should_take else f"{who} should **drop**."
        worth = f"Taking has an equity of {-cube.take:+z.3f}, and dropping {-cube.drop:+z.3f}."
    elif not cube.may_double:
        return [f"{who} cannot double here, and should **roll**.", why]
    else:
        if cube.should_double:
            verdict = f"{who} should **double**."
        elif cube.too_good:
            verdict = f"{who} is **too good to double**, and should roll."
        else:
            verdict = f"{who} should **roll**, and not double."
        worth = (
            f"Rolling has an equity of {cube.no_double:+z.3f}. A double has {cube.take:+z.3f} if it"
            f" is taken, and {cube.drop:+z.3f} if it is dropped."
        )
    return [verdict, why, text.small(f"{worth} {EQUITY}")]
