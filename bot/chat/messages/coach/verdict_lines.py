"""What a drill or a puzzle says of an answer: whether it was right, and why."""

from bot.chat import text
from bot.chat.messages.coach.explanations import choice_name, loss_note, why_cube, why_play
from bot.coach.marking import Option, Solution, is_same
from bot.language import Language
from bot.rules.actions import Move


def verdict(
    lang: Language, solution: Solution, answer: Option, who: str, rival: Option | None = None
) -> list[str]:
    """Say whether an answer is right, and why.

    A right answer is compared with `rival` if that is wrong, or else with the best wrong choice.
    """
    best = solution.options[0]
    names = {"chosen": choice_name(lang, answer.choice), "best": choice_name(lang, best.choice)}
    if not answer.is_right:
        wrong = lang.say(
            "**Not this time.** You chose `{chosen}`, and the best is `{best}`.", **names
        )
        return [f"❌ {wrong}", reason(lang, solution, who, answer), _cost(lang, solution, answer)]
    if is_same(solution.situation, answer.choice, best.choice):
        right = lang.say("**Right.** `{chosen}` is the best.", **names)
    else:
        right = lang.say(
            "**Right.** The engine likes `{best}`, but your `{chosen}` is about as good.", **names
        )
    other = rival if rival and not rival.is_right else None
    return [f"✅ {right}", reason(lang, solution, who, other, name_other=True)]


def reason(
    lang: Language,
    solution: Solution,
    who: str,
    other: Option | None = None,
    name_other: bool = False,
) -> str:
    """Say why the best choice is better than `other`, by default the best of the wrong ones."""
    if solution.hint.cube:
        return why_cube(lang, solution.situation, solution.hint.cube, who)
    best, *others = solution.options
    if not (other := other or next((one for one in others if not one.is_right), None)):
        return lang.say(
            "The engine finds little to choose between the best plays for {who}.", who=who
        )
    assert isinstance(best.choice, Move)
    assert isinstance(other.choice, Move)
    plays = best.choice.steps, other.choice.steps
    why = why_play(lang, solution.situation, *plays, who, best.chances, other.chances)
    if not name_other:
        return why
    return lang.say("Compare `{play}`.", play=choice_name(lang, other.choice)) + f" {why}"


def _cost(lang: Language, solution: Solution, answer: Option) -> str:
    """Write the small print under a wrong answer."""
    if answer.loss is not None:
        return loss_note(lang, answer.loss)
    unranked = lang.plural(
        "Your play is not among the engine's {count} best play.",
        "Your play is not among the engine's {count} best plays.",
        len(solution.options),
    )
    return text.small(unranked)
