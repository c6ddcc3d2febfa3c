"""What a result did or would do to its players' ratings, in words."""

from bot.chat import text
from bot.language import Language
from bot.model import LiveMatch, Player
from bot.model.outbox import ShortWin
from bot.rules import rating
from bot.rules.rating import Shortfall


def rating_lines(lang: Language, live: LiveMatch) -> list[str]:
    """Give the ratings after a finished match, and say why if it counted for less than usual."""
    rated = [player for player in live.players if player.change is not None]
    if not rated:
        awarded = (
            live.terms.rated and live.match.winner is not None and not rating.counts(live.match)
        )
        return [lang.say("It was awarded, so no rating changes.")] if awarded else []
    if rated[0].voided:
        changes = lang.series(f"{_name(lang, each)} {signed(each.change)}" for each in rated)
        return [
            lang.say(
                "A moderator voided this result, which took back its rating changes: {changes}.",
                changes=changes,
            )
        ]
    ratings = lang.series(
        f"{_name(lang, each)} **{each.rating:.0f}** ({signed(each.change)})" for each in rated
    )
    return [
        lang.say("Ratings: {ratings}", ratings=ratings),
        *(_shortfall(lang, live, each) for each in rated if each.shortfall),
    ]


def short_win_warning(lang: Language, live: LiveMatch, win: ShortWin) -> str:
    """Say that a win on offer would count for less than its stake, and why."""
    name, worth = _name(lang, live.players[win.winner]), win.worth
    if worth.points and win.by_claim:
        counted = lang.plural(
            "On the leaderboard, a claim would give {name} only {counted} of its {count} point.",
            "On the leaderboard, a claim would give {name} only {counted} of its {count} points.",
            worth.stake,
            name=name,
            counted=worth.points,
        )
    elif worth.points:
        counted = lang.plural(
            "On the leaderboard, accepting would give {name} only {counted} of its {count} point.",
            "On the leaderboard, accepting would give {name} only {counted} of its {count} points.",
            worth.stake,
            name=name,
            counted=worth.points,
        )
    elif win.by_claim:
        counted = lang.say(
            "On the leaderboard, a claim would give {name} no win, rating or points.", name=name
        )
    else:
        counted = lang.say(
            "On the leaderboard, accepting would give {name} no win, rating or points.", name=name
        )
    if worth.shortfall is Shortfall.TOO_SHORT:
        why = lang.say("Too few turns have been played.")
    else:
        why = lang.say("It would follow another win that was given up early.")
    return " ".join(["⚠️", counted, why, lang.say("The loss would count in full.")])


def signed(change: float | None) -> str:
    """Write a change of rating with its sign, as "+8.5"."""
    return f"{change:+.1f}" if change else "±0"


def _name(lang: Language, player: Player) -> str:
    return text.plain(text.name(lang, player))


def _shortfall(lang: Language, live: LiveMatch, winner: Player) -> str:
    """Explain why a win counted for less than its stake."""
    name = _name(lang, winner)
    if winner.points:
        counted = lang.plural(
            "For {name} this counts as {counted} of its {count} point.",
            "For {name} this counts as {counted} of its {count} points.",
            rating.stake_of(live.match),
            name=name,
            counted=winner.points,
        )
    else:
        counted = lang.say("{name} gains nothing on the leaderboard by this.", name=name)
    if winner.shortfall is Shortfall.TOO_SHORT:
        why = lang.say("It was given up after too few turns.")
    else:
        why = lang.say(
            "It follows another win that was given up early, and such wins count for less until"
            " these two play a game to its end."
        )
    return " ".join([counted, why, lang.say("The loss counts in full.")])
