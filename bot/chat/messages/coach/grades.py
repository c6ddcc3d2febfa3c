"""A PR and its grade, in words."""

from bot.language import Language, translatable
from bot.model.performance import Grade, Losses

GRADES = {
    # Translators: the best of six grades of playing strength.
    Grade.WORLD_CLASS: translatable("World class"),
    # Translators: the second of six grades of playing strength.
    Grade.EXPERT: translatable("Expert"),
    # Translators: the third of six grades of playing strength.
    Grade.ADVANCED: translatable("Advanced"),
    # Translators: the fourth of six grades of playing strength.
    Grade.INTERMEDIATE: translatable("Intermediate"),
    # Translators: the fifth of six grades of playing strength.
    Grade.CASUAL: translatable("Casual"),
    # Translators: the last of six grades of playing strength.
    Grade.BEGINNER: translatable("Beginner"),
}
# Translators: PR is short for performance rating.
PR_MEANING = translatable(
    "PR measures how much a player's mistakes cost: lower is better, and 0 is perfect."
)


def pr_label(lang: Language, losses: Losses) -> str:
    """Give a PR with the number of decisions behind it, or say that they are too few."""
    if not losses.grade:
        return lang.plural(
            "{count} decision, too few for a PR",
            "{count} decisions, too few for a PR",
            losses.decisions,
        )
    return lang.plural(
        "PR {pr} over {count} decision",
        "PR {pr} over {count} decisions",
        losses.decisions,
        pr=f"{losses.pr:.1f}",
    )
