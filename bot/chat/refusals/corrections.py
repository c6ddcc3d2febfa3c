"""Why a correction to the leaderboard was refused, in words."""

from bot.club.corrections import CorrectionRefusal
from bot.language import Language


def sentence(lang: Language, cause: CorrectionRefusal) -> str:
    """Word a cause for the moderator who asked."""
    match cause:
        case CorrectionRefusal.NOT_THEIR_MATCH:
            return lang.say(
                "That player was not in that match. Pick the match from the list again."
            )
        case CorrectionRefusal.OWN_MATCH:
            return lang.say("You played in that match, so another moderator must do this.")
        case CorrectionRefusal.UNRATED:
            return lang.say("That match was not rated, so it changed nothing on the leaderboard.")
        case CorrectionRefusal.OWN_PLACE:
            return lang.say("Your own place is for another moderator to decide.")
        case CorrectionRefusal.ALREADY_VOID:
            return lang.say("That match is already void.")
        case CorrectionRefusal.NOT_VOID:
            return lang.say("That match is not void.")
        case CorrectionRefusal.ALREADY_EXCLUDED:
            return lang.say("That player is already kept off the leaderboard.")
        case CorrectionRefusal.NOT_EXCLUDED:
            return lang.say("That player is not being kept off the leaderboard.")
