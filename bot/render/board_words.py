"""The labels beside the players' names on a board: what to do, the terms, and how a game ended."""

from bot.language import Language, translatable
from bot.rules import Ending, Situation, Win

# What is being played, by variant.
_SINGLE_GAME = {
    "standard": translatable("Single game"),
    # Translators: a variant of backgammon, named after Nack Ballard.
    "nackgammon": translatable("Nackgammon"),
}
_MATCH = {
    # Translators: {length} is the number of points that wins the match.
    "standard": translatable("Match to {length}"),
    "nackgammon": translatable("Nackgammon to {length}"),
}


def next_action(lang: Language, situation: Situation) -> str:
    """Say what the player to act must do."""
    if situation.doubled:
        # Translators: a label after the name of the player who must answer a double.
        return lang.say("to take or drop")
    if situation.dice:
        # Translators: a label after the name of the player who must play a roll.
        return lang.say("to move")
    # Translators: a label after the name of the player who must roll the dice.
    return lang.say("to roll")


def terms(lang: Language, situation: Situation, *, with_length: bool = False) -> str:
    """List what is being played, and each rule that is not the usual one.

    A Crawford game gives the match's length only `with_length`, as a picture's score shows it.
    """
    rules, length = situation.rules, situation.length
    if situation.crawford:
        labels = [] if rules.variant == "standard" else [lang.say(_SINGLE_GAME[rules.variant])]
        if with_length:
            labels.append(lang.say("Crawford game of a match to {length}", length=length))
        else:
            labels.append(lang.say("Crawford game"))
    else:
        labels = [lang.say((_MATCH if length else _SINGLE_GAME)[rules.variant], length=length)]
        if rules.jacoby and not length:
            labels.append(lang.say("Jacoby rule"))
        if not situation.has_cube:
            labels.append(lang.say("no cube"))
    return lang.series(labels)


def winnings(
    lang: Language, situation: Situation, points: int, win: Win, ending: Ending | None
) -> str:
    """Say what the winner won. A forfeit is never called a gammon, as none was played or agreed."""
    if ending == Ending.AWARDED:
        if situation.length:
            # Translators: a label after the winner's name.
            return lang.say("is awarded the match")
        # Translators: a label after the winner's name.
        return lang.plural("is awarded {count} point", "is awarded {count} points", points)
    if ending and ending.is_forfeit:
        if situation.length:
            # Translators: a label after the winner's name.
            return lang.say("wins the match")
        # Translators: a label after the winner's name.
        return lang.plural("wins {count} point", "wins {count} points", points)
    return _borne_off(lang, points, win) if ending == Ending.BORNE_OFF else _won(lang, points, win)


def how_lost(lang: Language, ending: Ending | None) -> str:
    """Say what the loser did to end the game, or nothing if it was not their doing."""
    match ending:
        case Ending.DROPPED:
            # Translators: a label after the loser's name.
            return lang.say("dropped the double")
        case Ending.RESIGNED:
            # Translators: a label after the name of a player who gave up one game.
            return lang.say("resigned")
        case Ending.CONCEDED:
            # Translators: a label after the name of a player who gave up the whole match.
            return lang.say("conceded")
        case Ending.OUT_OF_TIME:
            # Translators: a label after the loser's name.
            return lang.say("ran out of time")
    return ""


def _borne_off(lang: Language, points: int, win: Win) -> str:
    if win == Win.SINGLE:
        # Translators: a label after the winner's name, with the points scored.
        return lang.plural("bore off: {count} point", "bore off: {count} points", points)
    if win == Win.GAMMON:
        return lang.plural(
            "bore off: gammon, {count} point", "bore off: gammon, {count} points", points
        )
    return lang.plural(
        "bore off: backgammon, {count} point", "bore off: backgammon, {count} points", points
    )


def _won(lang: Language, points: int, win: Win) -> str:
    if win == Win.SINGLE:
        # Translators: points scored, not points of the board.
        return lang.plural("{count} point", "{count} points", points)
    if win == Win.GAMMON:
        return lang.plural("gammon, {count} point", "gammon, {count} points", points)
    return lang.plural("backgammon, {count} point", "backgammon, {count} points", points)
