"""What the bot's messages mean. Tests read them through here, so rewording changes one file."""

import re

_PHRASES = {
    # Refusals
    "no game": r"no game in this channel",
    "no challenge": r"no challenge or offer for you",
    "not your turn": r"not your turn",
    "not playing": r"not playing in this match",
    "stale": r"from an earlier turn",
    "in time": r"still has time",
    "locked out": r"could get into this channel",
    "not saved": r"that was not done",
    "match over": r"That match is over",
    "busy": r"are playing here",
    # News
    "no result": r"ends with no result",
    "reminder": r"it is still your turn",
    "late": r"is out of time",
    "outage": r"I was out of reach",
    "restored": r"restored from a backup",
    "thinking": r"is thinking",
    "lapsed": r"offer from .+ lapses",
    "ratings": r"Ratings:",
}


def text(source):
    """The words of a message, or of an interaction's answer, without their markup."""
    message = getattr(source, "response", None) or getattr(source, "answer", source)
    return re.sub(r"\*\*|[⚪⚫]\u00a0", "", getattr(message, "content", message))


def says(source, meaning):
    return bool(re.search(_PHRASES[meaning], text(source)))


def refused(result, cause):
    """Whether the answer was private, and named this cause."""
    private = result.ephemeral if hasattr(result, "ephemeral") else not result.public
    assert private, text(result)
    return says(result, cause)


def called(source):
    """The ID of the player whom a turn calls on, and the roll that they have to play, if any."""
    found = re.match(r"\W*<@(\d+)>,(?: your move with (\d-\d))?", text(source))
    return int(found[1]), found[2]


def turns(source):
    """Each turn that is told, as (name, roll, play). A blocked roll has an empty play."""
    told = r"^(.+?) (?:played|rolled) (\d-\d)(?:: `(.+?)`| and cannot move)"
    return re.findall(told, text(source), re.MULTILINE)


def plays(source):
    return [play for _, _, play in turns(source) if play]


def winner(source):
    found = re.search(r"🏆 (.+) wins the", text(source))
    return found and found[1]


def game_won(source):
    """The name and the points in a game's result."""
    found = re.search(r"🏁 (.+?) wins .*?(\d+) points?\.", text(source))
    return found and (found[1], int(found[2]))


def deadline(source):
    """The Unix time at which the turn is said to run out."""
    return int(re.search(r"out <t:(\d+):R>", text(source))[1])
