"""The functions that the bot calls in the engine's workers.

Each imports its module only when it is called, so that bgsage is never loaded in the bot itself.
"""

from bot.engine.computer_levels import Level
from bot.engine.evaluations import Hint, Verdict
from bot.formats import Entry
from bot.rules import Match, Seat, Situation
from bot.rules.actions import Action


def decide(match: Match, seat: Seat, level: Level) -> Action | None:
    from bot.engine.computer_player import decide

    return decide(match, seat, level)


def hint(situation: Situation) -> Hint:
    from bot.engine.computer_player import hint

    return hint(situation)


def judge(entry: Entry) -> Verdict:
    from bot.engine.judge import judge

    return judge(entry)
