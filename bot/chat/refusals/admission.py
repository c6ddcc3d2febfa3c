"""Why slow work was not taken on, in words."""

from bot.language import Language
from bot.matches.admission import Work


def still_working(lang: Language, work: Work) -> str:
    match work:
        case "hint":
            return lang.say("I am still making your last hint. Wait for that one.")
        case "report":
            return lang.say("I am still making your last report. Wait for that one.")
        case "upload":
            return lang.say("I am still making your last report on a file. Wait for that one.")
        case "replay":
            return lang.say("I am still making your last replay. Wait for that one.")


def queue_full(lang: Language, work: Work) -> str:
    match work:
        case "hint":
            return lang.say("Too many people are waiting for a hint. Try again shortly.")
        case "report":
            return lang.say("Too many people are waiting for a report. Try again shortly.")
        case "upload":
            return lang.say(
                "Too many people are waiting for a report on a file. Try again shortly."
            )
        case "replay":
            return lang.say("Too many people are waiting for a replay. Try again shortly.")
