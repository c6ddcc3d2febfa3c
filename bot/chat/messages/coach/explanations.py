"""Why a choice is the best, in words. `who` is always a name that has been made safe."""

from bot.chat import text
from bot.chat.messages.coach.reason_sentences import first_reason, second_reason
from bot.coach.reasons import Fact, gammons_count, reasons
from bot.coach.report import Choice, Mistake
from bot.engine import Chances, CubeAdvice
from bot.language import Language, translatable
from bot.rules import Situation, Steps, write_steps
from bot.rules.actions import Double, Drop, Move, Take

EQUITY = translatable(
    "Equity is what a position is worth, where a plain win is +1 and a plain loss is -1."
)
_BLOT = translatable("A blot is a lone checker, which can be hit.")
_ANCHOR = translatable("An anchor is a point held in the opponent's home board.")
_GAMMON = translatable("A gammon is a double win, before the loser has a checker off.")
# Words that a newcomer will not know, explained in small print where a reason uses them.
_MEANINGS = {
    Fact.AVOIDS_LOOSE_HIT: _BLOT,
    Fact.BLOTS: _BLOT,
    Fact.MAKES_POINT: translatable("Two checkers make a point, where the opponent cannot land."),
    Fact.MAKES_ANCHOR: _ANCHOR,
    Fact.KEEPS_ANCHOR: _ANCHOR,
    Fact.SHOTS: translatable("Shots are how many of the 36 rolls let the opponent hit."),
    Fact.BUILDERS: translatable("A builder is a spare checker, ready to make a new point."),
    Fact.WASTES_LESS: translatable("A pip is a move of one point."),
    Fact.WINS_GAMMONS: _GAMMON,
    Fact.SAVES_GAMMONS: _GAMMON,
}
_GAMMONS_WORTH_A_MENTION = 0.1


def choice_name(lang: Language, choice: Choice) -> str:
    """Write a play in notation, or give a cube action the label that stands in for notation."""
    match choice:
        case Move():
            return write_steps(choice.steps)
        case Double():
            # Translators: offering the cube, as an entry on a score sheet and not as a button.
            return lang.say_in("cube action", "Double")
        case Take():
            # Translators: accepting a double, as an entry on a score sheet.
            return lang.say_in("cube action", "Take")
        case Drop():
            # Translators: refusing a double, as an entry on a score sheet.
            return lang.say_in("cube action", "Drop")
    # Translators: rolling without offering the cube, as an entry on a score sheet.
    return lang.say_in("cube action", "No double")


def loss_note(lang: Language, loss: float) -> str:
    """Write the small print that says what a mistake costs."""
    cost = lang.say("The mistake costs {loss} of equity.", loss=f"{loss:.3f}")
    return text.small(f"{cost} " + lang.say(EQUITY))


def explain(lang: Language, mistake: Mistake, who: str) -> str:
    """Say why the best choice is better than the one that `who` made."""
    made, best = mistake.made, mistake.best
    if isinstance(made, Move) and isinstance(best, Move):
        chances = mistake.best_chances, mistake.made_chances
        return why_play(lang, mistake.situation, best.steps, made.steps, who, *chances)
    if mistake.cube:
        return why_cube(lang, mistake.situation, mistake.cube, who)
    return lang.say("The chances that {who} had were not kept with this report.", who=who)


def why_play(
    lang: Language,
    situation: Situation,
    best: Steps,
    other: Steps,
    who: str,
    best_chances: Chances | None = None,
    other_chances: Chances | None = None,
) -> str:
    """Say in one or two sentences what `best` does that `other` does not.

    A second line, in small print, explains any hard words that they use.
    """
    found = reasons(situation, best, other, best_chances, other_chances)[:2]
    play = write_steps(best)
    if not found:
        return lang.say(
            "The engine prefers `{play}` for {who}, but I cannot count why.", play=play, who=who
        )
    sentences = [first_reason(lang, found[0], play, who)]
    sentences += [second_reason(lang, reason) for reason in found[1:]]
    lines = [" ".join(sentences)]
    if meanings := dict.fromkeys(_MEANINGS[fact] for fact, *_ in found if fact in _MEANINGS):
        lines.append(text.small(" ".join(map(lang.say, meanings))))
    return "\n".join(lines)


def why_cube(lang: Language, situation: Situation, advice: CubeAdvice, who: str) -> str:
    """Give the chances of `who`, the player to act, beside the chances that they need."""
    if situation.doubled and advice.take_point is not None:
        return _why_take(lang, situation, advice, advice.take_point, who)
    words = _why_double(lang, situation, advice, who)
    if situation.under_jacoby and not situation.doubled:
        rule = lang.say("Under the Jacoby rule, gammons count only once the cube has been turned.")
        return f"{words}\n{text.small(rule)}"
    return words


def _why_take(
    lang: Language, situation: Situation, advice: CubeAdvice, take_point: float, who: str
) -> str:
    figures = _has_and_needs(advice.taker_chance, take_point)
    if situation.length:
        words = lang.say(
            "{who} wins {has} of games from here, and needs {needs} to take at this score.",
            who=who,
            **figures,
        )
    else:
        words = lang.say(
            "{who} wins {has} of games from here, and needs {needs} to take.", who=who, **figures
        )
    gammons = advice.chances.win_gammon
    if gammons >= _GAMMONS_WORTH_A_MENTION and gammons_count(
        situation.after_take(), situation.turn
    ):
        allowance = lang.say(
            "That allows for losing a gammon in {gammons} of games.", gammons=f"{gammons:.0%}"
        )
        return f"{words} {allowance}"
    return words


def _why_double(lang: Language, situation: Situation, advice: CubeAdvice, who: str) -> str:
    """Explain whether to double or, where there is no cube to weigh, give only the chances."""
    chances = advice.chances
    if advice.may_double and advice.too_good:
        return lang.say(
            "{who} wins {has} of games from here, and {gammons} with a gammon. Playing on for the"
            " gammon is worth more than a double that is dropped.",
            who=who,
            has=f"{chances.win:.0%}",
            gammons=f"{chances.win_gammon:.0%}",
        )
    if advice.may_double and situation.score[1 - situation.turn] == situation.length - 1:
        return lang.say(
            "{who} wins {has} of games from here. The opponent needs only one point, so doubling"
            " risks nothing.",
            who=who,
            has=f"{chances.win:.0%}",
        )
    if advice.double_point is None or advice.take_point is None:
        win = advice.taker_chance if situation.doubled else chances.win
        return lang.say("{who} wins {has} of games from here.", who=who, has=f"{win:.0%}")
    figures = _has_and_needs(chances.win, advice.double_point)
    if situation.length:
        words = lang.say(
            "{who} wins {has} of games from here, and needs about {needs} to double at this score.",
            who=who,
            **figures,
        )
    else:
        words = lang.say(
            "{who} wins {has} of games from here, and needs about {needs} to double.",
            who=who,
            **figures,
        )
    if not advice.should_double:
        return words
    figures = _has_and_needs(advice.taker_chance, advice.take_point)
    if advice.should_take:
        # Translators: both are percentages of games won.
        answer = lang.say("The opponent should take, having {has} and needing {needs}.", **figures)
    else:
        # Translators: both are percentages of games won.
        answer = lang.say("The opponent should drop, having {has} and needing {needs}.", **figures)
    return f"{words} {answer}"


def _has_and_needs(has: float, needs: float) -> dict[str, str]:
    """Write two chances as percentages, with a decimal if they would look the same without."""
    digits = int(f"{has:.0%}" == f"{needs:.0%}")
    return {"has": f"{has:.{digits}%}", "needs": f"{needs:.{digits}%}"}
