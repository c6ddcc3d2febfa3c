"""Putting a refusal's facts into words, with a file for each subject."""

from bot.chat import text
from bot.chat.messages.matches.challenge_message import busy_message
from bot.chat.refusals import admission, coach, corrections, matches
from bot.chat.worded_error import WordedError
from bot.club.corrections import CorrectionRefusal
from bot.coach.refused import CoachRefusal
from bot.language import Language
from bot.matches import RefusedError, refused
from bot.matches.admission import QueueFullError, StillWorkingError


def explain(lang: Language, error: RefusedError) -> str:
    """Tell the person who asked why they were refused."""
    match error.cause or error:
        case WordedError(words) | str(words):
            return words
        case refused.MatchRefusal() as cause:
            return matches.sentence(lang, cause)
        case CoachRefusal() as cause:
            return coach.sentence(lang, cause)
        case CorrectionRefusal() as cause:
            return corrections.sentence(lang, cause)
        case StillWorkingError(work):
            return admission.still_working(lang, work)
        case QueueFullError(work):
            return admission.queue_full(lang, work)
        case refused.BusyError(live):
            return busy_message(lang, live).text
        case refused.WrongChannelError(allowed):
            return f"This server plays backgammon only in {text.channels(allowed)}."
        case refused.NotYourChallengeError(challenge) if challenge.opponent:
            return f"That challenge is for {text.mention(lang, challenge.opponent)}."
        case refused.NotYourChallengeError():
            return "That challenge is open to anyone, so there is no need to decline it."
        case refused.ElsewhereError(live) if live.set_aside:
            return "That game was set aside for a match between people. `/resume` brings it back."
        case refused.ElsewhereError(live):
            first, second = map(text.bold, live.names)
            return f"The match between {first} and {second} is in <#{live.venue.channel_id}>."
        case refused.StaleError(update) if update.live.match.over:
            return "That match is over."
        case refused.StaleError():
            return "That button is from an earlier turn. Use the newest board, or ask again."
        case refused.StillInTimeError(name, None):
            return f"{text.bold(name)} still has time: it runs once `/board` is used."
        case refused.StillInTimeError(name, float(until)):
            return f"{text.bold(name)} still has time: it runs out {text.when(until)}."
    raise ValueError(f"There are no words for {error!r}.")
