"""What a result did to its players' ratings, in words."""

from bot.chat import text
from bot.language import Language
from bot.model import LiveMatch, Player
from bot.rules import rating
from bot.rules.rating import Shortfall

_CAUSES = {
    Shortfall.TOO_SHORT: "It was given up after too few turns.",
    Shortfall.REPEATED: (
        "It follows another win that was given up early, and such wins count for less until these"
        " two play a game to its end."
    ),
}


def rating_lines(lang: Language, live: LiveMatch) -> list[str]:
    rated = [player for player in live.players if player.change is not None]
    if not rated:
        return _why_unrated(live)
    if rated[0].voided:
        changes = ", ".join(f"{text.plain(each.name)} {signed(each.change)}" for each in rated)
        return [f"A moderator voided this result, which took back its rating changes: {changes}."]
    ratings = ", ".join(
        f"{text.plain(each.name)} **{each.rating:.0f}** ({signed(each.change)})" for each in rated
    )
    return [f"Ratings: {ratings}", *(_shortfall(live, each) for each in rated if each.shortfall)]


def signed(change: float | None) -> str:
    return f"{change:+.1f}" if change else "±0"


def _why_unrated(live: LiveMatch) -> list[str]:
    if not live.terms.rated or live.match.winner is None:
        return []
    if not rating.counts(live.match):
        return ["It was awarded, so no rating changes."]
    # Release 0.1.0 rated nothing that short.
    return ["It ended too early to be rated."] if min(live.match.turns) < 2 else []


def _shortfall(live: LiveMatch, winner: Player) -> str:
    assert winner.shortfall
    name, stake = text.plain(winner.name), text.count(rating.stake_of(live.match), "point")
    counted = (
        f"For {name} this counts as {winner.points} of its {stake}."
        if winner.points
        else f"For {name} this adds no win, rating or points."
    )
    return f"{counted} {_CAUSES[winner.shortfall]} The loss counts in full."
