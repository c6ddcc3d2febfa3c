"""What a drill or a puzzle says of an answer: whether it was right, and why."""

from bot.chat import text
from bot.chat.messages.coach.explanations import choice_name, loss_note, why_cube, why_play
from bot.coach.marking import Option, Solution, is_same
from bot.language import Language
from bot.rules.actions import Move


def verdict(
    lang: Language, solution: Solution, answer: Option, who: str, rival: Option | None = None
) -> list[str]:
    """A right answer is explained beside `rival`, or else beside the best of the wrong ones."""
    best = solution.options[0]
    chosen, wanted = f"`{choice_name(lang, answer.choice)}`", f"`{choice_name(lang, best.choice)}`"
    if not answer.is_right:
        unranked = f"Your play is not among the engine's {len(solution.options)} best plays."
        return [
            f"❌ **Not this time.** You chose {chosen}, and the best is {wanted}.",
            reason(lang, solution, who, answer),
            text.small(unranked) if answer.loss is None else loss_note(lang, answer.loss),
        ]
    if is_same(solution.situation, answer.choice, best.choice):
        first = f"✅ **Right.** {chosen} is the best."
    else:
        first = f"✅ **Right.** The engine likes {wanted}, but your {chosen} is about as good."
    return [
        first,
        reason(lang, solution, who, rival if rival and not rival.is_right else None, True),
    ]


def reason(
    lang: Language,
    solution: Solution,
    who: str,
    other: Option | None = None,
    name_other: bool = False,
) -> str:
    """Why the best choice is better than `other`, by default the best of the wrong ones."""
    if solution.hint.cube:
        return why_cube(lang, solution.situation, solution.hint.cube, who)
    best, *others = solution.options
    if not (other := other or next((one for one in others if not one.is_right), None)):
        return f"The engine finds little to choose between the best plays for {who}."
    assert isinstance(best.choice, Move)
    assert isinstance(other.choice, Move)
    plays = best.choice.steps, other.choice.steps
    why = why_play(lang, solution.situation, *plays, who, best.chances, other.chances)
    return f"Compare `{choice_name(lang, other.choice)}`. {why}" if name_other else why
