"""What a result did to its players' ratings, in words."""

from bot.chat import text
from bot.model import LiveMatch


def rating_lines(live: LiveMatch) -> list[str]:
    ratings = [
        f"{text.plain(player.name)} **{player.rating:.0f}** ({player.change:+.1f})"
        for player in live.players
        if player.rating is not None
    ]
    if ratings:
        return [f"Ratings: {', '.join(ratings)}"]
    if live.terms.rated and live.match.winner is not None:
        return ["Unrated, since it ended before both players had moved twice."]
    return []
