"""Why a choice is the best, in words. `who` is always a name that has been made safe."""

from bot.chat import text
from bot.coach.reasons import Fact, Reason, gammons_count, reasons
from bot.coach.report import Choice, Mistake
from bot.engine import Chances, CubeAdvice
from bot.language import Language
from bot.rules import Situation, Steps, write_steps
from bot.rules.actions import Double, Drop, Move, Take

# {0} is the reason's number with the best play, and {1} with the other.
_SENTENCES = {
    Fact.HITS: "{it} hits a checker on the {0} point.",
    Fact.HITS_MORE: "{it} hits {0} checkers instead of {other}.",
    Fact.HITS_ELSEWHERE: "{it} hits on the {0} point instead of the {1} point.",
    Fact.AVOIDS_LOOSE_HIT: "{it} avoids the hit on the {0} point, which leaves a blot there.",
    Fact.MAKES_POINT: "{it} makes the {0} point.",
    Fact.MAKES_ANCHOR: "{it} makes an anchor on the {0} point.",
    Fact.KEEPS_POINT: "{it} keeps the {0} point.",
    Fact.KEEPS_ANCHOR: "{it} keeps the anchor on the {0} point.",
    Fact.CLEARS_POINT: "{it} clears the rearmost point, the {0}.",
    Fact.STARTS_POINT: "{it} starts the {0} point with one checker.",
    Fact.FILLS_GAP: "{it} fills the gap on the {0} point.",
    Fact.SPLITS: "{it} splits the back checkers, taking one to the {0} point.",
    Fact.PRIME: "{it} holds a prime of {0} points in a row instead of {other}.",
    Fact.SHOTS: "{it} leaves {shots} instead of {1}.",
    Fact.BLOTS: "{it} leaves {blots} open instead of {1}.",
    Fact.ESCAPES: "{it} escapes with a back checker.",
    Fact.RUNS: "{it} runs a checker out of the opponent's home board.",
    Fact.STAYS_BACK: "{it} leaves {checkers} back instead of {other}.",
    Fact.ADVANCES: "{it} moves the last checker up to the {0} point.",
    Fact.WAITS: "{it} waits on the {0} point with the last checker.",
    Fact.BURIES_FEWER: "{it} buries fewer checkers on the 1 and 2 points: {0} instead of {1}.",
    Fact.BUILDERS: "{it} has builders on {points} near home instead of {other}.",
    Fact.UNSTACKS: "{it} spreads the checkers: the tallest stack is {0} instead of {1}.",
    Fact.BEARS_OFF: "{it} takes {checkers} off instead of {other}.",
    Fact.BRINGS_HOME: "{it} leaves {checkers} to bring home instead of {1}.",
    Fact.WASTES_LESS: "{it} leaves {pips} to get every checker home instead of {1}.",
    Fact.KEEPS_CONTACT: "{it} stays behind an opposing checker, so a hit is still possible.",
    Fact.BREAKS_CONTACT: "{it} gets past the last opposing checker, which makes it a race.",
    Fact.WINS_GAMMONS: "{it} wins a gammon in {0}% of games instead of {1}%.",
    Fact.SAVES_GAMMONS: "{it} loses a gammon in {0}% of games instead of {1}%.",
    Fact.WINS: "{it} wins {0}% of games instead of {1}%.",
}
# Words that a newcomer will not know, explained in small print where a reason uses them.
_MEANINGS = {
    Fact.AVOIDS_LOOSE_HIT: "A blot is a lone checker, which can be hit.",
    Fact.BLOTS: "A blot is a lone checker, which can be hit.",
    Fact.MAKES_POINT: "Two checkers make a point, where the opponent cannot land.",
    Fact.MAKES_ANCHOR: "An anchor is a point held in the opponent's home board.",
    Fact.KEEPS_ANCHOR: "An anchor is a point held in the opponent's home board.",
    Fact.SHOTS: "Shots are how many of the 36 rolls let the opponent hit.",
    Fact.BUILDERS: "A builder is a spare checker, ready to make a new point.",
    Fact.WASTES_LESS: "A pip is a move of one point.",
    Fact.WINS_GAMMONS: "A gammon is a double win, before the loser has a checker off.",
    Fact.SAVES_GAMMONS: "A gammon is a double win, before the loser has a checker off.",
}
_CUBE_CHOICES = {Double: "Double", Take: "Take", Drop: "Drop"}
_JACOBY = "Under the Jacoby rule, gammons count only once the cube has been turned."
EQUITY = "Equity is what a position is worth, where a plain win is +1 and a plain loss is -1."


def choice_name(lang: Language, choice: Choice) -> str:
    if isinstance(choice, Move):
        return write_steps(choice.steps)
    return _CUBE_CHOICES[type(choice)] if choice else "No double"


def loss_note(lang: Language, loss: float) -> str:
    """The small print under a choice that is not the best."""
    return text.small(f"The mistake costs {loss:.3f} of equity. {EQUITY}")


def explain(lang: Language, mistake: Mistake, who: str) -> str:
    made, best = mistake.made, mistake.best
    if isinstance(made, Move) and isinstance(best, Move):
        chances = mistake.best_chances, mistake.made_chances
        return why_play(lang, mistake.situation, best.steps, made.steps, who, *chances)
    if mistake.cube:
        return why_cube(lang, mistake.situation, mistake.cube, who)
    return f"The chances that {who} had were not kept with this report."


def why_play(
    lang: Language,
    situation: Situation,
    best: Steps,
    other: Steps,
    who: str,
    best_chances: Chances | None = None,
    other_chances: Chances | None = None,
) -> str:
    """One or two sentences on what `best` does that `other` does not, and their hard words."""
    found = reasons(situation, best, other, best_chances, other_chances)[:2]
    if not found:
        return f"The engine prefers `{write_steps(best)}` for {who}, but I cannot count why."
    subjects = f"With `{write_steps(best)}`, {who}", "That play also"
    words = " ".join(map(_sentence, found, subjects))
    meanings = {_MEANINGS[fact]: None for fact, *_ in found if fact in _MEANINGS}
    return f"{words}\n{text.small(' '.join(meanings))}" if meanings else words


def _sentence(reason: Reason, subject: str) -> str:
    fact, best, other = reason
    nouns = ("shot", "blot", "checker", "point", "pip")
    counted = {f"{noun}s": text.count(best, noun) for noun in nouns}
    return _SENTENCES[fact].format(best, other, it=subject, other=other or "none", **counted)


def why_cube(lang: Language, situation: Situation, advice: CubeAdvice, who: str) -> str:
    """The chances of `who`, the player to act, beside the chances that they need."""
    words = _cube_chances(situation, advice, who)
    if situation.rules.jacoby and situation.cube.owner is None and not situation.doubled:
        return f"{words}\n{text.small(_JACOBY)}"
    return words


def _cube_chances(situation: Situation, advice: CubeAdvice, who: str) -> str:
    chances, score = advice.chances, " at this score" if situation.length else ""
    if situation.doubled and advice.take_point is not None:
        has, needs = _apart(advice.taker_chance, advice.take_point)
        words = f"{who} wins {has} of games from here, and needs {needs} to take{score}."
        if chances.win_gammon >= 0.1 and gammons_count(situation.after_take(), situation.turn):
            words += f" That allows for losing a gammon in {chances.win_gammon:.0%} of games."
        return words
    if advice.may_double and advice.too_good:
        return (
            f"{who} wins {chances.win:.0%} of games from here, and {chances.win_gammon:.0%} with a"
            " gammon. Playing on for the gammon is worth more than a double that is dropped."
        )
    if advice.may_double and situation.score[1 - situation.turn] == situation.length - 1:
        return (
            f"{who} wins {chances.win:.0%} of games from here. The opponent needs only one point,"
            " so doubling risks nothing."
        )
    if advice.double_point is None or advice.take_point is None:
        win = advice.taker_chance if situation.doubled else chances.win
        return f"{who} wins {win:.0%} of games from here."
    has, needs = _apart(chances.win, advice.double_point)
    words = f"{who} wins {has} of games from here, and needs about {needs} to double{score}."
    if not advice.should_double:
        return words
    has, needs = _apart(advice.taker_chance, advice.take_point)
    if advice.should_take:
        return f"{words} The opponent should take, having {has} and needing {needs}."
    return f"{words} The opponent should drop, having {has} and needing {needs}."


def _apart(one: float, other: float) -> tuple[str, str]:
    """Two percentages, with a decimal if they would look the same without."""
    digits = int(f"{one:.0%}" == f"{other:.0%}")
    return f"{one:.{digits}%}", f"{other:.{digits}%}"
