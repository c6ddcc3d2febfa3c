"""Why the coach refused a request, in words."""

from bot.coach import puzzles
from bot.coach.refused import CoachRefusal
from bot.language import Language


def sentence(lang: Language, cause: CoachRefusal) -> str:
    """Word a cause for the player who asked."""
    match cause:
        case CoachRefusal.HINT_IN_RATED_MATCH:
            return lang.say("There are no hints in a rated match. Its report comes at the end.")
        case CoachRefusal.HINT_OUT_OF_TURN:
            return lang.say("It is not your turn, so there is nothing to hint at.")
        case CoachRefusal.DRILL_GONE:
            return lang.say("That drill is no longer on record. `/drill` sets another.")
        case CoachRefusal.DRILL_ANSWERED:
            return lang.say("You have already answered that drill. `/drill` sets the next.")
        case CoachRefusal.NEAR_OWN_RATED_MATCH:
            return lang.say(
                "That position is close to one on the board in a rated match of yours, so I"
                " cannot help with it until the match has moved on."
            )
        case CoachRefusal.PROGRESS_IS_PRIVATE:
            return lang.say("Outside a server, a player's progress is shown only to them.")
        case CoachRefusal.PUT_OUTSIDE_SERVER:
            return lang.say("A position can be put only to a channel of a server that I am in.")
        case CoachRefusal.NOTHING_TO_DECIDE:
            return lang.say("There is nothing to decide in that position, so it makes no puzzle.")
        case CoachRefusal.PUT_FROM_OWN_MATCH:
            return lang.say("That position is in a match that you are playing. Put it afterwards.")
        case CoachRefusal.ALREADY_A_PUZZLE:
            return lang.say("That position is already a puzzle in this channel.")
        case CoachRefusal.TOO_MANY_PUZZLES:
            return lang.plural(
                "You have {count} puzzle open in this server, the limit. Each closes after a day.",
                "You have {count} puzzles open in this server, the limit. Each closes after a day.",
                puzzles.MOST_OPEN,
            )
        case CoachRefusal.NEAR_RATED_MATCH:
            return lang.say(
                "That position is close to one in a rated match that is being played in this"
                " server. Put it to the channel once that match has moved on."
            )
        case CoachRefusal.NEAR_TODAYS_PUZZLE:
            return lang.say(
                "That position is close to today's puzzle, which others may not have tried. Put it"
                " to the channel once that has closed."
            )
        case CoachRefusal.PUZZLE_GONE:
            return lang.say("That puzzle is no longer on record. `/puzzle` has today's.")
        case CoachRefusal.PUZZLE_OF_OTHER_SERVER:
            return lang.say("That puzzle belongs to another server.")
        case CoachRefusal.PUZZLE_FROM_OWN_MATCH:
            return lang.say(
                "That position is in a match that you are playing. Solve it afterwards."
            )
        case CoachRefusal.UNTRIED_PUZZLE:
            return lang.say(
                "That position is close to today's puzzle, so I cannot help with it until you have"
                " answered `/puzzle`."
            )
        case CoachRefusal.UNTRIED_PUZZLE_ELSEWHERE:
            return lang.say(
                "That position is close to today's puzzle in another server, so I cannot help with"
                " it until you have answered `/puzzle` there, or until midnight UTC."
            )
        case CoachRefusal.NOT_THE_UPLOADER:
            return lang.say("Only the player who uploaded that file can see its report.")
        case CoachRefusal.REPORT_GONE:
            return lang.say("That report is no longer kept.")
        case CoachRefusal.PLAYED_HERE:
            return lang.say("That match was played here, so it counts for its own players.")
        case CoachRefusal.ALREADY_COUNTED:
            return lang.say("That match already counts in your progress, so I left it out.")
