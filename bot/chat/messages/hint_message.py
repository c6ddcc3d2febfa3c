"""The engine's advice on one position."""

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import BLUE, button
from bot.chat.message import Message
from bot.chat.messages import board_attachment
from bot.engine import CubeAdvice, Hint
from bot.formats import xgid
from bot.model import Preferences
from bot.rules import Situation, write_steps


class AnalysePosition(Address, frozen=True):
    xgid: str


def position_message(situation: Situation, preferences: Preferences) -> Message:
    position_id = xgid(situation)
    analyse = button("Analyse", AnalysePosition(position_id), BLUE, "🔎")
    return Message(
        f"`{position_id}`", [[analyse]], board_attachment.picture(situation, preferences)
    )


def hint_message(
    situation: Situation, hint: Hint, preferences: Preferences, names: tuple[str, str]
) -> Message:
    if hint.cube:
        lines = _cube_lines(hint.cube, situation.doubled)
    elif hint.plays:
        best = hint.plays[0].equity
        lines = [
            f"`{write_steps(play.steps)}` {f'{play.equity - best:+.3f}' if rank else '**best**'}"
            f" · {play.chances.win:.1%} ({play.chances.win_gammon:.0%})"
            for rank, play in enumerate(hint.plays)
        ]
        lines.append(text.small("Each play's loss, then your chance of a win (and of a gammon)"))
    else:
        lines = ["That roll cannot be played."]
    drawn = hint.plays[0].steps if hint.plays else ()
    picture = board_attachment.picture(situation, preferences, names=names, draft=drawn)
    return Message("\n".join(lines), attachment=picture)


def _cube_lines(cube: CubeAdvice, doubled: bool) -> list[str]:
    answer = "take" if cube.should_take else "drop"
    odds = (
        f"The player on roll wins {cube.chances.win:.1%}, a gammon {cube.chances.win_gammon:.0%}."
    )
    if doubled:
        worth = f"Take {-cube.take:+.3f} · drop {-cube.drop:+.3f}"
        return [f"**{answer.capitalize()}.**", odds, worth]
    if not cube.may_double:
        return ["**Roll:** the cube cannot be turned.", odds]
    if cube.should_double:
        verdict = f"**Double.** The right answer is to {answer}."
    else:
        verdict = (
            "**Too good to double:** play on for a gammon." if cube.too_good else "**No double.**"
        )
    worth = f"No double {cube.no_double:+.3f} · taken {cube.take:+.3f} · dropped {cube.drop:+.3f}"
    return [verdict, odds, worth]
