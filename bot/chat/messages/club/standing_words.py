"""A standing's figures and a month, as the leaderboard and the statistics both word them."""

from math import copysign, floor

from bot.chat import text
from bot.chat.messages.coach.grades import GRADES
from bot.language import Language
from bot.model.performance import grade
from bot.model.standing import Month, Order, Standing, first_day
from bot.store.leaderboard_rows import Place

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def month_name(lang: Language, month: Month) -> str:
    return f"{first_day(month):%B %Y}"


def rating_figure(lang: Language, standing: Standing) -> str:
    """The rating or, in a month, the gain. Halves round away from zero, as they do for the rank."""
    whole = int(copysign(floor(abs(standing.rating) + 0.5), standing.rating))
    return f"{whole:+}".replace("-", "−") if standing.month and whole else str(whole)


def skill_grade(lang: Language, standing: Standing) -> str:
    assert standing.pr is not None
    return GRADES[grade(standing.pr)]


def told_in_full(lang: Language, order: Order, place: Place) -> str:
    """A row of the picture, for its alt text."""
    each = place.standing
    if order == "skill":
        figures = f"PR {each.pr:.1f}, {skill_grade(lang, each)}, {each.decisions} decisions"
    else:
        rating = rating_figure(lang, each) + " provisional" * each.provisional
        figures = (
            f"{rating}, {each.wins} won, {each.losses} lost, {text.count(each.points, 'point')}"
        )
    return f"{place.rank}. {text.one_line(each.name, 32)}: {figures}" + ", idle" * place.idle
