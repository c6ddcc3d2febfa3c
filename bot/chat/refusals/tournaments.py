"""Why a request about a tournament was refused, in words."""

from bot.chat import text
from bot.chat.tournaments.phrases import LONGEST_NAME
from bot.language import Language
from bot.tournaments import entering, pairing
from bot.tournaments.refused import (
    FullError,
    NoTournamentError,
    TooFewPlayersError,
    TournamentError,
    TournamentRefusal,
    WhichTournamentError,
)

_MOST_NAMED = 10


def with_facts(lang: Language, error: TournamentError) -> str:
    """Word a refusal that names a number, a channel or a tournament."""
    match error:
        case FullError(most):
            return lang.plural(
                "This tournament is full: it takes {count} player.",
                "This tournament is full: it takes {count} players.",
                most,
            )
        case TooFewPlayersError(joined):
            return lang.plural(
                "A tournament needs {count} player, and this has {joined}.",
                "A tournament needs {count} players, and this has {joined}.",
                pairing.FEWEST_PLAYERS,
                joined=joined,
            )
        case NoTournamentError([]):
            return lang.say("This channel has no tournament. `/tournament create` makes one.")
        case NoTournamentError():
            others = lang.series(map(text.channel, error.elsewhere))
            return lang.say("This channel has no tournament. Ask in {channels}.", channels=others)
        case WhichTournamentError(names):
            listed = lang.series(text.plain(each, LONGEST_NAME) for each in names[:_MOST_NAMED])
            return lang.say(
                "Choose a tournament with `name`. Here there are: {names}.", names=listed
            )


def sentence(lang: Language, cause: TournamentRefusal) -> str:
    """Word a cause for the member who asked."""
    match cause:
        case TournamentRefusal.NOT_ON_RECORD:
            return lang.say("That tournament is not on record here.")
        case TournamentRefusal.OVER:
            return lang.say("That tournament is over. `/tournament create` makes a new one.")
        case TournamentRefusal.UNREADABLE_NAME:
            return lang.say("A tournament needs a name that can be read.")
        case TournamentRefusal.NAME_TAKEN:
            return lang.say("This server has an open tournament of that name. Choose another.")
        case TournamentRefusal.TOO_MANY_FOR_MEMBER:
            return lang.plural(
                "You organise {count} open tournament here, which is the limit. Let one"
                " finish, or have it called off.",
                "You organise {count} open tournaments here, which is the limit. Let one"
                " finish, or have it called off.",
                entering.MOST_FOR_A_MEMBER,
            )
        case TournamentRefusal.TOO_MANY_FOR_SERVER:
            return lang.plural(
                "This server has {count} open tournament, which is the limit. Wait for one to"
                " finish.",
                "This server has {count} open tournaments, which is the limit. Wait for one"
                " to finish.",
                entering.MOST_FOR_A_SERVER,
            )
        case TournamentRefusal.ROUND_TOO_SHORT:
            return lang.say(
                "A match that long does not fit into that round: its turns would be too short"
                " to play. Give a longer `round_time`, or leave it out."
            )
        case TournamentRefusal.ALREADY_JOINED:
            return lang.say("You have already joined this tournament.")
        case TournamentRefusal.TOO_LATE_TO_JOIN:
            return lang.say("This tournament has started, so it is too late to join.")
        case TournamentRefusal.BARRED:
            return lang.say("You were removed from this tournament, so you cannot join it again.")
        case TournamentRefusal.NOTHING_TO_LEAVE:
            return lang.say("You are not in this tournament, so there is nothing to leave.")
        case TournamentRefusal.MATCH_DECIDED:
            return lang.say("That match has been decided.")
        case TournamentRefusal.MATCH_BEGUN:
            return lang.say("That match has already begun.")
        case TournamentRefusal.PAIRING_UNDONE:
            return lang.say("That pairing was undone. I will ping you when you have a match.")
        case TournamentRefusal.OLD_READY_BUTTON:
            return lang.say("That button is out of date. Use the newest **Ready** for this match.")
        case TournamentRefusal.NO_AUTHORITY:
            return lang.say(
                "Only this tournament's organiser can do that, or a moderator with Manage Messages."
            )
        case TournamentRefusal.ORGANISER_ENTERED:
            why = lang.say(
                "You entered this tournament, so now you can only extend it. A moderator can rule."
            )
            return f"{why} {_without_a_ruling(lang)}"
        case TournamentRefusal.OWN_MATCH:
            why = lang.say("That would be a ruling on your own match. Ask another moderator.")
            return f"{why} {_without_a_ruling(lang)}"
        case TournamentRefusal.ALREADY_STARTED:
            return lang.say("This tournament has already started.")
        case TournamentRefusal.NOTHING_TO_EXTEND:
            return lang.say(
                "There is no deadline to extend: no match is waiting for Ready, or has a reserve."
            )
        case TournamentRefusal.OWN_MATCH_EXTENDED:
            return lang.say(
                "Your own match has been extended already. Ask a moderator who has no open match."
            )
        case TournamentRefusal.NO_MATCH_TO_AWARD:
            return lang.say("That player has no undecided match in this tournament.")
        case TournamentRefusal.ALREADY_AWARDED:
            return lang.say("That match has already been awarded to them.")
        case TournamentRefusal.CHANGED_SINCE_ASKED:
            return lang.say(
                "Their match has changed since I asked, so I did nothing. Send the command again."
            )
        case TournamentRefusal.NO_AWARD:
            return lang.say("That player has no awarded match to take back.")
        case TournamentRefusal.AWARD_PLAYER_GONE:
            return lang.say("That award has to stand, because one of its players has left.")
        case TournamentRefusal.NEXT_MATCH_BEGUN:
            return lang.say(
                "That award has to stand, because a match that followed it has begun or is decided."
            )
        case TournamentRefusal.PLAYER_NOT_IN:
            return lang.say("That player is not in this tournament, or is already out.")
        case TournamentRefusal.REMOVING_ONESELF:
            return lang.say("To take yourself out, use `/tournament withdraw`.")


def _without_a_ruling(lang: Language) -> str:
    return lang.say(
        "No ruling is needed for a player who stays away: they lose when their time to tap Ready,"
        " or to move, runs out."
    )
