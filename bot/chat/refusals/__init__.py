"""Putting a refusal's facts into words, with a file for each subject."""

from bot.chat import text
from bot.chat.messages.matches.challenge_message import busy_message
from bot.chat.refusals import admission, coach, corrections, matches, tournaments
from bot.chat.worded_error import WordedError
from bot.club.corrections import CorrectionRefusal
from bot.coach.refused import CoachRefusal
from bot.language import Language
from bot.matches import RefusedError, refused
from bot.matches.admission import QueueFullError, StillWorkingError
from bot.tournaments.refused import TournamentError, TournamentRefusal


def explain(lang: Language, error: RefusedError) -> str:
    """Tell the person who asked why they were refused."""
    if isinstance(error, TournamentError):
        return tournaments.with_facts(lang, error)
    match error.cause or error:
        case WordedError(words):
            return words
        case refused.MatchRefusal() as cause:
            return matches.sentence(lang, cause)
        case CoachRefusal() as cause:
            return coach.sentence(lang, cause)
        case CorrectionRefusal() as cause:
            return corrections.sentence(lang, cause)
        case TournamentRefusal() as cause:
            return tournaments.sentence(lang, cause)
        case StillWorkingError(work):
            return admission.still_working(lang, work)
        case QueueFullError(work):
            return admission.queue_full(lang, work)
        case refused.BusyError(live):
            return busy_message(lang, live).text
        case refused.WrongChannelError(allowed):
            channels = lang.series(map(text.channel, allowed))
            return lang.say("This server plays backgammon only in {channels}.", channels=channels)
        case refused.NotYourChallengeError(challenge) if challenge.opponent:
            player = text.mention(lang, challenge.opponent)
            return lang.say("That challenge is for {player}.", player=player)
        case refused.NotYourChallengeError():
            return lang.say("That challenge is open to anyone, so there is no need to decline it.")
        case refused.ElsewhereError(live) if live.set_aside:
            return lang.say(
                "That game was set aside for a match between people. `/resume` brings it back."
            )
        case refused.ElsewhereError(live):
            first, second = map(text.bold, text.names(lang, live))
            return lang.say(
                "The match between {first} and {second} is in {channel}.",
                first=first,
                second=second,
                channel=text.channel(live.venue.channel_id),
            )
        case refused.StaleError(update) if update.live.match.over:
            return matches.sentence(lang, refused.MatchRefusal.MATCH_OVER)
        case refused.StaleError():
            return lang.say(
                "That button is from an earlier turn. Use the newest board, or ask again."
            )
        case refused.StillInTimeError(name, None):
            return lang.say(
                "{name} still has time: it runs once `/board` is used.", name=text.bold(name)
            )
        case refused.StillInTimeError(name, float(until)):
            return lang.say(
                "{name} still has time: it runs out {when}.",
                name=text.bold(name),
                when=text.when(until),
            )
    raise ValueError(f"There are no words for {error!r}.")
