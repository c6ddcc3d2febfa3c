"""The wording of months and ratings that the leaderboard and the statistics share."""

from math import copysign, floor

from babel.dates import format_skeleton

from bot.chat.messages.coach.grades import GRADES
from bot.language import Language
from bot.model.performance import grade
from bot.model.standing import Month, Standing, first_day

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def month_name(lang: Language, month: Month) -> str:
    return format_skeleton("yMMMM", first_day(month), locale=lang.locale)


def rating_figure(standing: Standing) -> str:
    """Write the rating or, in a month's standing, the gain.

    Halves round away from zero, as they do in the SQL that ranks the players.
    """
    whole = int(copysign(floor(abs(standing.rating) + 0.5), standing.rating))
    return f"{whole:+}".replace("-", "−") if standing.month and whole else str(whole)


def skill_pr(lang: Language, standing: Standing) -> str:
    figure = f"{standing.pr:.1f}"
    # Translators: PR is short for performance rating.
    return lang.say("PR {pr}", pr=figure)


def skill_grade(lang: Language, standing: Standing) -> str:
    assert standing.pr is not None
    return lang.say(GRADES[grade(standing.pr)])


def points_scored(lang: Language, standing: Standing) -> str:
    # Translators: points that were scored, not those of the board.
    return lang.plural("{count} point", "{count} points", standing.points)
