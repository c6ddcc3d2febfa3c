"""Why a request about a challenge or a match was refused, in words."""

from bot.language import Language
from bot.matches import answering, challenging
from bot.matches.refused import MatchRefusal


def sentence(lang: Language, cause: MatchRefusal) -> str:
    """Word a cause for the player who asked."""
    match cause:
        case MatchRefusal.JUST_ERASED:
            return lang.say("I erased you less than an hour ago. Ask again when it has passed.")
        case MatchRefusal.DOUBLE_AND_CHALLENGE:
            return lang.say(
                "Both a double and a challenge are waiting for you here. Use `/take` or"
                " `/drop` for the double, and the challenge's own buttons for that."
            )
        case MatchRefusal.NOTHING_TO_ANSWER:
            return lang.say("There is no challenge or offer for you here. Try `/challenge`.")
        case MatchRefusal.NOT_YOUR_COMPUTER_GAME:
            return lang.say("That game is someone else's. Challenge me yourself to play.")
        case MatchRefusal.ACCEPTING_OWN_CHALLENGE:
            return lang.say("That is your own challenge: someone else has to accept it.")
        case MatchRefusal.DECLINING_OWN_CHALLENGE:
            return lang.say("That challenge is yours: use **Withdraw** to take it back.")
        case MatchRefusal.NOT_THE_CHALLENGER:
            return lang.say("Only the player who made that challenge can withdraw it.")
        case MatchRefusal.CHALLENGE_EXPIRED:
            return lang.say("That challenge has expired. Make a new one with `/challenge`.")
        case MatchRefusal.TOO_MANY_COMPUTER_GAMES:
            return lang.plural(
                "You have {count} game with me under way here, the limit. Finish one first:"
                " `/games` lists them.",
                "You have {count} games with me under way here, the limit. Finish one first:"
                " `/games` lists them.",
                answering.MOST_WITH_THE_COMPUTER,
            )
        case MatchRefusal.CHALLENGING_ONESELF:
            return lang.say(
                "You cannot challenge yourself. Name a friend, name nobody to ask anyone, or"
                " give a `level` to play the computer."
            )
        case MatchRefusal.CHALLENGE_ALREADY_MADE:
            return lang.say("You have already made that challenge.")
        case MatchRefusal.REMATCH_OF_OTHERS:
            return lang.say("Only its players can ask for a rematch. Try `/challenge`.")
        case MatchRefusal.OPPONENT_ERASED:
            return lang.say("That player is no longer here.")
        case MatchRefusal.REMATCH_ALREADY_ASKED:
            return lang.say("You have already asked for that rematch.")
        case MatchRefusal.TOO_MANY_OPEN_CHALLENGES:
            return lang.plural(
                "You have {count} challenge open, the limit. Withdraw one first.",
                "You have {count} challenges open, the limit. Withdraw one first.",
                challenging.MOST_OPEN,
            )
        case MatchRefusal.TOO_MANY_TO_ONE_PLAYER:
            return lang.plural(
                "You have asked them {count} time in an hour. Try again later.",
                "You have asked them {count} times in an hour. Try again later.",
                challenging.MOST_AN_HOUR_TO_ONE,
            )
        case MatchRefusal.TOO_MANY_IN_AN_HOUR:
            return lang.plural(
                "You have made {count} challenge in an hour. Try again later.",
                "You have made {count} challenges in an hour. Try again later.",
                challenging.MOST_AN_HOUR,
            )
        case MatchRefusal.DOUBLE_ON_KEEP_ROLLING:
            return lang.say(
                "You can double only before you roll, and you are on **Keep rolling**. Tap"
                " **Stop rolling** to double at your next turn."
            )
        case MatchRefusal.CANCELLING_IN_TOURNAMENT:
            return lang.say(
                "A tournament match cannot be cancelled, as others are waiting for its result."
                " Play on, or use `/resign`."
            )
        case MatchRefusal.REFUSING_OWN_OFFER:
            return lang.say("That offer is yours: use **Withdraw** to take it back.")
        case MatchRefusal.NOT_YOUR_OFFER:
            return lang.say(
                "Only the player who made that offer can withdraw it. You may refuse it."
            )
        case MatchRefusal.CLAIM_AGAINST_COMPUTER:
            return lang.say("Games against the computer are not won on time.")
        case MatchRefusal.CLAIM_ON_OWN_TURN:
            return lang.say("It is your turn: only the player who is waiting can claim on time.")
        case MatchRefusal.NO_MATCH_HERE:
            return lang.say("There is no game in this channel. Start one with `/challenge`.")
        case MatchRefusal.NOT_PLAYING:
            return lang.say("You are not playing in this match, so only its players can do that.")
        case MatchRefusal.MATCH_NOT_ON_RECORD:
            return lang.say("That match is not on record here.")
        case MatchRefusal.STILL_BEING_PLAYED:
            return lang.say("That match is still being played.")
        case MatchRefusal.NOT_ON_KEEP_ROLLING:
            return lang.say("You are not on **Keep rolling**, so I ask whenever you could double.")
        case MatchRefusal.ABORTING_OWN_MATCH:
            return lang.say("You cannot abort your own match. Offer to `/cancel` it, or `/resign`.")
        case MatchRefusal.MATCH_OVER:
            return lang.say("That match is over.")
        case MatchRefusal.MATCH_OF_A_SERVER:
            return lang.say("That match belongs to a server. Use `/resume` in one of its channels.")
        case MatchRefusal.THREAD_RESERVED:
            return lang.say("This thread is kept for a tournament match. Use another channel.")
        case MatchRefusal.CHALLENGE_ACCEPTED:
            return lang.say("That challenge has already been accepted.")
        case MatchRefusal.CHALLENGE_DECLINED:
            return lang.say("That challenge has already been declined.")
        case MatchRefusal.CHALLENGE_WITHDRAWN:
            return lang.say("That challenge has already been withdrawn.")
        case MatchRefusal.CHALLENGE_REPLACED:
            return lang.say("That challenge was accepted, and a newer one below carries it on.")
        case MatchRefusal.AWAITING_CHALLENGER:
            return lang.say("You have accepted already. It begins when they accept in return.")
        case MatchRefusal.PLAY_UNFINISHED:
            return lang.say("That play is not finished yet.")
