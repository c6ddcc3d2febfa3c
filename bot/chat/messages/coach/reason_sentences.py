"""The sentences that give a reason for a play.

Each is written twice: as the first reason, which names the play and its player, and as the second.
"""

from bot.coach.reasons import Fact, Reason
from bot.language import Language, translatable

# The sentences that need no plural form. The others are in the two functions below.
_UNCOUNTED = {
    Fact.HITS: (
        translatable("With `{play}`, {who} hits a checker on the {number} point."),
        translatable("That play also hits a checker on the {number} point."),
    ),
    Fact.HITS_ELSEWHERE: (
        translatable(
            "With `{play}`, {who} hits on the {number} point instead of the {other} point."
        ),
        translatable("That play also hits on the {number} point instead of the {other} point."),
    ),
    Fact.AVOIDS_LOOSE_HIT: (
        translatable(
            "With `{play}`, {who} avoids the hit on the {number} point, which leaves a blot there."
        ),
        translatable(
            "That play also avoids the hit on the {number} point, which leaves a blot there."
        ),
    ),
    Fact.MAKES_POINT: (
        translatable("With `{play}`, {who} makes the {number} point."),
        translatable("That play also makes the {number} point."),
    ),
    Fact.MAKES_ANCHOR: (
        translatable("With `{play}`, {who} makes an anchor on the {number} point."),
        translatable("That play also makes an anchor on the {number} point."),
    ),
    Fact.KEEPS_POINT: (
        translatable("With `{play}`, {who} keeps the {number} point."),
        translatable("That play also keeps the {number} point."),
    ),
    Fact.KEEPS_ANCHOR: (
        translatable("With `{play}`, {who} keeps the anchor on the {number} point."),
        translatable("That play also keeps the anchor on the {number} point."),
    ),
    Fact.CLEARS_POINT: (
        translatable("With `{play}`, {who} clears the rearmost point, the {number}."),
        translatable("That play also clears the rearmost point, the {number}."),
    ),
    Fact.STARTS_POINT: (
        translatable("With `{play}`, {who} starts the {number} point with one checker."),
        translatable("That play also starts the {number} point with one checker."),
    ),
    Fact.FILLS_GAP: (
        translatable("With `{play}`, {who} fills the gap on the {number} point."),
        translatable("That play also fills the gap on the {number} point."),
    ),
    Fact.SPLITS: (
        translatable(
            "With `{play}`, {who} splits the back checkers, taking one to the {number} point."
        ),
        translatable("That play also splits the back checkers, taking one to the {number} point."),
    ),
    Fact.ESCAPES: (
        translatable("With `{play}`, {who} escapes with a back checker."),
        translatable("That play also escapes with a back checker."),
    ),
    Fact.RUNS: (
        translatable("With `{play}`, {who} runs a checker out of the opponent's home board."),
        translatable("That play also runs a checker out of the opponent's home board."),
    ),
    Fact.ADVANCES: (
        translatable("With `{play}`, {who} moves the last checker up to the {number} point."),
        translatable("That play also moves the last checker up to the {number} point."),
    ),
    Fact.WAITS: (
        translatable("With `{play}`, {who} waits on the {number} point with the last checker."),
        translatable("That play also waits on the {number} point with the last checker."),
    ),
    Fact.BURIES_FEWER: (
        translatable(
            "With `{play}`, {who} buries fewer checkers on the 1 and 2 points: {number} instead of"
            " {other}."
        ),
        translatable(
            "That play also buries fewer checkers on the 1 and 2 points: {number} instead of"
            " {other}."
        ),
    ),
    Fact.UNSTACKS: (
        translatable(
            "With `{play}`, {who} spreads the checkers: the tallest stack is {number} instead of"
            " {other}."
        ),
        translatable(
            "That play also spreads the checkers: the tallest stack is {number} instead of {other}."
        ),
    ),
    Fact.KEEPS_CONTACT: (
        translatable(
            "With `{play}`, {who} stays behind an opposing checker, so a hit is still possible."
        ),
        translatable(
            "That play also stays behind an opposing checker, so a hit is still possible."
        ),
    ),
    Fact.BREAKS_CONTACT: (
        translatable(
            "With `{play}`, {who} gets past the last opposing checker, which makes it a race."
        ),
        translatable("That play also gets past the last opposing checker, which makes it a race."),
    ),
    Fact.WINS_GAMMONS: (
        translatable(
            "With `{play}`, {who} wins a gammon in {share} of games instead of {other_share}."
        ),
        translatable("That play also wins a gammon in {share} of games instead of {other_share}."),
    ),
    Fact.SAVES_GAMMONS: (
        translatable(
            "With `{play}`, {who} loses a gammon in {share} of games instead of {other_share}."
        ),
        translatable("That play also loses a gammon in {share} of games instead of {other_share}."),
    ),
    Fact.WINS: (
        translatable("With `{play}`, {who} wins {share} of games instead of {other_share}."),
        translatable("That play also wins {share} of games instead of {other_share}."),
    ),
}


def first_reason(lang: Language, reason: Reason, play: str, who: str) -> str:
    """Say what `who` achieves with a play, which is given in notation."""
    values = {"play": play, "who": who, **_numbers(reason)}
    match reason:
        case Reason(Fact.HITS_MORE, count, 0):
            return lang.plural(
                "With `{play}`, {who} hits {count} checker instead of none.",
                "With `{play}`, {who} hits {count} checkers instead of none.",
                count,
                **values,
            )
        case Reason(Fact.HITS_MORE, count):
            return lang.plural(
                "With `{play}`, {who} hits {count} checker instead of {other}.",
                "With `{play}`, {who} hits {count} checkers instead of {other}.",
                count,
                **values,
            )
        case Reason(Fact.PRIME, count, 0):
            return lang.plural(
                "With `{play}`, {who} holds a prime of {count} point in a row instead of none.",
                "With `{play}`, {who} holds a prime of {count} points in a row instead of none.",
                count,
                **values,
            )
        case Reason(Fact.PRIME, count):
            return lang.plural(
                "With `{play}`, {who} holds a prime of {count} point in a row instead of {other}.",
                "With `{play}`, {who} holds a prime of {count} points in a row instead of {other}.",
                count,
                **values,
            )
        case Reason(Fact.SHOTS, count):
            return lang.plural(
                "With `{play}`, {who} leaves {count} shot instead of {other}.",
                "With `{play}`, {who} leaves {count} shots instead of {other}.",
                count,
                **values,
            )
        case Reason(Fact.BLOTS, count):
            return lang.plural(
                "With `{play}`, {who} leaves {count} blot open instead of {other}.",
                "With `{play}`, {who} leaves {count} blots open instead of {other}.",
                count,
                **values,
            )
        case Reason(Fact.STAYS_BACK, count, 0):
            return lang.plural(
                "With `{play}`, {who} leaves {count} checker back instead of none.",
                "With `{play}`, {who} leaves {count} checkers back instead of none.",
                count,
                **values,
            )
        case Reason(Fact.STAYS_BACK, count):
            return lang.plural(
                "With `{play}`, {who} leaves {count} checker back instead of {other}.",
                "With `{play}`, {who} leaves {count} checkers back instead of {other}.",
                count,
                **values,
            )
        case Reason(Fact.BUILDERS, count, 0):
            return lang.plural(
                "With `{play}`, {who} has builders on {count} point near home instead of none.",
                "With `{play}`, {who} has builders on {count} points near home instead of none.",
                count,
                **values,
            )
        case Reason(Fact.BUILDERS, count):
            return lang.plural(
                "With `{play}`, {who} has builders on {count} point near home instead of {other}.",
                "With `{play}`, {who} has builders on {count} points near home instead of {other}.",
                count,
                **values,
            )
        case Reason(Fact.BEARS_OFF, count, 0):
            return lang.plural(
                "With `{play}`, {who} takes {count} checker off instead of none.",
                "With `{play}`, {who} takes {count} checkers off instead of none.",
                count,
                **values,
            )
        case Reason(Fact.BEARS_OFF, count):
            return lang.plural(
                "With `{play}`, {who} takes {count} checker off instead of {other}.",
                "With `{play}`, {who} takes {count} checkers off instead of {other}.",
                count,
                **values,
            )
        case Reason(Fact.BRINGS_HOME, count):
            return lang.plural(
                "With `{play}`, {who} leaves {count} checker to bring home instead of {other}.",
                "With `{play}`, {who} leaves {count} checkers to bring home instead of {other}.",
                count,
                **values,
            )
        case Reason(Fact.WASTES_LESS, count):
            return lang.plural(
                "With `{play}`, {who} leaves {count} pip to get every checker home instead of"
                " {other}.",
                "With `{play}`, {who} leaves {count} pips to get every checker home instead of"
                " {other}.",
                count,
                **values,
            )
    first, _ = _UNCOUNTED[reason.fact]
    return lang.say(first, **values)


def second_reason(lang: Language, reason: Reason) -> str:
    """Say what else the play achieves, after `first_reason` has named it."""
    values = _numbers(reason)
    match reason:
        case Reason(Fact.HITS_MORE, count, 0):
            return lang.plural(
                "That play also hits {count} checker instead of none.",
                "That play also hits {count} checkers instead of none.",
                count,
            )
        case Reason(Fact.HITS_MORE, count):
            return lang.plural(
                "That play also hits {count} checker instead of {other}.",
                "That play also hits {count} checkers instead of {other}.",
                count,
                **values,
            )
        case Reason(Fact.PRIME, count, 0):
            return lang.plural(
                "That play also holds a prime of {count} point in a row instead of none.",
                "That play also holds a prime of {count} points in a row instead of none.",
                count,
            )
        case Reason(Fact.PRIME, count):
            return lang.plural(
                "That play also holds a prime of {count} point in a row instead of {other}.",
                "That play also holds a prime of {count} points in a row instead of {other}.",
                count,
                **values,
            )
        case Reason(Fact.SHOTS, count):
            return lang.plural(
                "That play also leaves {count} shot instead of {other}.",
                "That play also leaves {count} shots instead of {other}.",
                count,
                **values,
            )
        case Reason(Fact.BLOTS, count):
            return lang.plural(
                "That play also leaves {count} blot open instead of {other}.",
                "That play also leaves {count} blots open instead of {other}.",
                count,
                **values,
            )
        case Reason(Fact.STAYS_BACK, count, 0):
            return lang.plural(
                "That play also leaves {count} checker back instead of none.",
                "That play also leaves {count} checkers back instead of none.",
                count,
            )
        case Reason(Fact.STAYS_BACK, count):
            return lang.plural(
                "That play also leaves {count} checker back instead of {other}.",
                "That play also leaves {count} checkers back instead of {other}.",
                count,
                **values,
            )
        case Reason(Fact.BUILDERS, count, 0):
            return lang.plural(
                "That play also has builders on {count} point near home instead of none.",
                "That play also has builders on {count} points near home instead of none.",
                count,
            )
        case Reason(Fact.BUILDERS, count):
            return lang.plural(
                "That play also has builders on {count} point near home instead of {other}.",
                "That play also has builders on {count} points near home instead of {other}.",
                count,
                **values,
            )
        case Reason(Fact.BEARS_OFF, count, 0):
            return lang.plural(
                "That play also takes {count} checker off instead of none.",
                "That play also takes {count} checkers off instead of none.",
                count,
            )
        case Reason(Fact.BEARS_OFF, count):
            return lang.plural(
                "That play also takes {count} checker off instead of {other}.",
                "That play also takes {count} checkers off instead of {other}.",
                count,
                **values,
            )
        case Reason(Fact.BRINGS_HOME, count):
            return lang.plural(
                "That play also leaves {count} checker to bring home instead of {other}.",
                "That play also leaves {count} checkers to bring home instead of {other}.",
                count,
                **values,
            )
        case Reason(Fact.WASTES_LESS, count):
            return lang.plural(
                "That play also leaves {count} pip to get every checker home instead of {other}.",
                "That play also leaves {count} pips to get every checker home instead of {other}.",
                count,
                **values,
            )
    _, second = _UNCOUNTED[reason.fact]
    return lang.say(second, **values)


def _numbers(reason: Reason) -> dict[str, object]:
    """Name a reason's numbers, with the best play and with the other, for any of its sentences."""
    _, best, other = reason
    return {"number": best, "other": other, "share": f"{best}%", "other_share": f"{other}%"}
