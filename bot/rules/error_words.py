"""The sentence for each cause that the rules give. mypy fails if a cause has none."""

from collections.abc import Iterable, Mapping
from typing import Any

from bot.language import Language
from bot.rules.causes import ActionCause, Cause, DoubleCause, PlayCause, PositionCause

Facts = Mapping[str, Any]


def explain(lang: Language, cause: Cause, facts: Facts) -> str:
    match cause:
        case ActionCause():
            return _action(lang, cause, facts)
        case DoubleCause():
            return _double(lang, cause)
        case PositionCause():
            return _position(lang, cause, facts)
        case PlayCause():
            return _play(lang, cause, facts)


def did_you_mean(lang: Language, plays: Iterable[object]) -> str:
    """Ask whether the player meant one of these plays."""
    return lang.say("Did you mean {plays}?", plays=lang.one_of(f"`{play}`" for play in plays))


def example(lang: Language, dice: tuple[int, int], play: object | None) -> str:
    """Show one legal play of the roll, or with None say that there is none."""
    roll = f"{max(dice)}-{min(dice)}"
    if play is None:
        return lang.say("With {roll} you have no legal play.", roll=roll)
    return lang.say("With {roll} you could play `{play}`.", roll=roll, play=play)


def _action(lang: Language, cause: ActionCause, facts: Facts) -> str:
    match cause:
        case ActionCause.BAD_LENGTH:
            return lang.plural(
                "A match is to between 1 and {count} point.",
                "A match is to between 1 and {count} points.",
                facts["limit"],
            )
        case ActionCause.MATCH_OVER:
            return lang.say("This match is over.")
        case ActionCause.MISPLACED_OPENING:
            return lang.say("A game starts with the opening throws, and has them only once.")
        case ActionCause.TIED_OPENING:
            return lang.say("Tied opening throws are thrown again.")
        case ActionCause.OPPONENT_TO_ROLL:
            return lang.say("It is not your turn: your opponent is to roll.")
        case ActionCause.OPPONENT_TO_MOVE:
            return lang.say("It is not your turn: your opponent is to move.")
        case ActionCause.OPPONENT_TO_ANSWER:
            return lang.say("It is not your turn: your opponent is to take or drop.")
        case ActionCause.NOT_ROLLED:
            return lang.say("You have not rolled yet. Roll first, then move.")
        case ActionCause.ALREADY_ROLLED:
            return lang.say("You have already rolled. Now play the roll.")
        case ActionCause.DOUBLE_UNANSWERED:
            return lang.say("You have been doubled. Take or drop first.")
        case ActionCause.NO_DOUBLE_TO_ANSWER:
            return lang.say("There is no double to take or drop.")
        case ActionCause.OWN_DOUBLE:
            return lang.say("That double is yours: your opponent takes or drops it.")
        case ActionCause.NO_OFFER_TO_ANSWER:
            # Translators: an offer is to resign the game, or to cancel the match.
            return lang.say("There is no offer to answer.")
        case ActionCause.OWN_OFFER:
            return lang.say("That offer is yours: your opponent answers it.")
        case ActionCause.OFFER_WAITING:
            return lang.say("An offer is already waiting for its answer.")
        case ActionCause.ALREADY_OFFERED:
            return lang.say("You have made your one offer for this turn. Play on, or concede.")
        case ActionCause.RESIGNING_DURING_DOUBLE:
            return lang.say("The double must be taken or dropped before anyone resigns.")
        case ActionCause.GAMMON_IMPOSSIBLE:
            return lang.say("You can no longer lose a gammon, so offer less.")
        case ActionCause.BACKGAMMON_IMPOSSIBLE:
            # Translators: a backgammon is the triple loss, not the game.
            return lang.say("You can no longer lose a backgammon, so offer less.")


def _double(lang: Language, cause: DoubleCause) -> str:
    match cause:
        case DoubleCause.ALREADY_DOUBLED:
            return lang.say("The double is already on offer.")
        case DoubleCause.NO_CUBE:
            return lang.say("This is played without the cube, so nobody can double.")
        case DoubleCause.CRAWFORD:
            return lang.say("This is the Crawford game, which is played without the cube.")
        case DoubleCause.OPPONENT_OWNS_CUBE:
            return lang.say("Your opponent owns the cube, and only its owner may redouble.")
        case DoubleCause.DEAD_CUBE:
            return lang.say("The cube is dead: winning this game already wins you the match.")
        case DoubleCause.HIGHEST_CUBE:
            return lang.say("The cube is at its ceiling.")
        case DoubleCause.AFTER_ROLL:
            return lang.say("You can double only before you roll.")


def _position(lang: Language, cause: PositionCause, facts: Facts) -> str:
    match cause:
        case PositionCause.MOVER_NEGATIVE:
            return lang.say("The player on roll has a negative number of checkers on a point.")
        case PositionCause.OPPONENT_NEGATIVE:
            return lang.say("The opponent has a negative number of checkers on a point.")
        case PositionCause.MOVER_TOO_MANY:
            return lang.plural(
                "The player on roll has {count} checker, and a side has {limit}.",
                "The player on roll has {count} checkers, and a side has {limit}.",
                facts["checkers"],
                **facts,
            )
        case PositionCause.OPPONENT_TOO_MANY:
            return lang.plural(
                "The opponent has {count} checker, and a side has {limit}.",
                "The opponent has {count} checkers, and a side has {limit}.",
                facts["checkers"],
                **facts,
            )
        case PositionCause.WRONG_TOTAL:
            return lang.plural(
                "Each side has {count} checker, on the board or borne off.",
                "Each side has {count} checkers, on the board or borne off.",
                facts["limit"],
            )
        case PositionCause.SHARED_POINT:
            return lang.say("Both players have checkers on the {point} point.", **facts)
        case PositionCause.WRONG_BAR:
            return lang.say("A player has checkers on their opponent's bar.")
        case PositionCause.EMPTY_BOARD:
            return lang.say("There are no checkers on the board.")
        case PositionCause.BAD_DIE:
            return lang.say("A die shows 1 to 6.")
        case PositionCause.DOUBLE_WITH_ROLL:
            # Translators: this double is the cube action.
            return lang.say("A double comes before the roll, not with it.")
        case PositionCause.BAD_CUBE:
            return lang.say("No cube shows {cube}.", **facts)
        case PositionCause.NEGATIVE_SCORE:
            return lang.say("A score is never below 0.")
        case PositionCause.MATCH_ALREADY_WON:
            return lang.say(
                "At {score}, a match to {length} is already over.",
                score="{}-{}".format(*facts["score"]),
                length=facts["length"],
            )
        case PositionCause.EARLY_CRAWFORD:
            return lang.say("It is the Crawford game, but nobody is one point from winning.")


def _play(lang: Language, cause: PlayCause, facts: Facts) -> str:
    match cause:
        case PlayCause.NOT_LEGAL:
            return lang.say("That is not a legal play of this roll.")
        case PlayCause.MUST_PLAY:
            return lang.say("This roll can be played, so it must be.")
        case PlayCause.STEP_LEADS_NOWHERE:
            return lang.say("That step does not lead to a legal play.")
        case PlayCause.TOO_LONG:
            return lang.plural(
                "That is too long for a move: the limit is {count} character.",
                "That is too long for a move: the limit is {count} characters.",
                facts["limit"],
            )
        case PlayCause.NOT_A_MOVE:
            return lang.say("That is not a move. Give each checker's starting and landing point.")
        case PlayCause.NO_SUCH_POINT:
            return lang.say("There is no point {point}: they run from 24 down to 1.", **facts)
        case PlayCause.AMBIGUOUS:
            ambiguous = lang.say("That could be more than one play.")
            return f"{ambiguous} {did_you_mean(lang, facts['plays'])}"
        case PlayCause.BACKWARDS:
            return lang.say("Your checkers move from high numbers to low.")
        case PlayCause.NO_CHECKER_ON_POINT:
            return lang.say("You have no checker on your {point} point.", **facts)
        case PlayCause.NO_CHECKER_ON_BAR:
            return lang.say("You have no checker on the bar.")
        case PlayCause.MUST_ENTER:
            return lang.say("Your checker on the bar must enter first.")
        case PlayCause.OTHER_MUST_ENTER:
            return lang.say("Your other checker on the bar must enter first.")
        case PlayCause.BLOCKED:
            return lang.say("Your {point} point is blocked: your opponent holds it.", **facts)
        case PlayCause.BLOCKED_ON_THE_WAY:
            return lang.say(
                "Your {point} point is blocked on the way: your opponent holds it.", **facts
            )
        case PlayCause.NOT_ALL_HOME:
            return lang.say("You can bear off only when every checker is home, on points 1 to 6.")
        case PlayCause.DIE_TOO_SMALL:
            return lang.say("A {die} is too small to bear off from your {point} point.", **facts)
        case PlayCause.HIGHER_CHECKERS:
            return lang.say(
                "A {die} cannot bear off from your {point} point while you have checkers on "
                "higher points.",
                **facts,
            )
        case PlayCause.TOO_MANY_MOVES:
            return lang.say("That is more moves than you have dice.")
        case PlayCause.TOO_FAR:
            return _too_far(lang, facts)
        case PlayCause.TOO_FAR_FROM_BAR:
            entering = lang.say("From the bar, a 1 enters on 24 and a 6 on 19.")
            return f"{_too_far(lang, facts)} {entering}"
        case PlayCause.USES_BOTH_DICE:
            return lang.say("{move} already uses both dice.", **facts)
        case PlayCause.USES_ALL_FOUR:
            return lang.say("{move} already uses all four moves.", **facts)
        case PlayCause.NO_DIE_LEFT:
            return lang.say("No die is left for {move}.", **facts)
        case PlayCause.DIE_DOES_NOT_FIT:
            return lang.plural(
                "{move} is {count} pip, which you cannot make with a {die} to play.",
                "{move} is {count} pips, which you cannot make with a {die} to play.",
                facts["pips"],
                **facts,
            )
        case PlayCause.DICE_DO_NOT_FIT:
            return lang.plural(
                "{move} is {count} pip, which you cannot make with a {high} and a {low} to play.",
                "{move} is {count} pips, which you cannot make with a {high} and a {low} to play.",
                facts["pips"],
                **facts,
            )
        case PlayCause.MUST_PLAY_LARGER:
            return lang.say(
                "Only one die can be played, so it must be the larger, the {die}.", **facts
            )
        case PlayCause.MUST_PLAY_BOTH:
            return lang.say(
                "You must play both dice when you can, and that leaves no way to play the {die}.",
                **facts,
            )
        case PlayCause.DIE_UNPLAYED:
            return lang.say("The {die} is still to be played.", **facts)
        case PlayCause.DOUBLE_UNFINISHED:
            return _double_unfinished(lang, facts["die"], facts["left"])


def _too_far(lang: Language, facts: Facts) -> str:
    # Translators: {move} is notation, such as 13/4, and {total} is how many pips the roll gives.
    return lang.plural(
        "{move} is {count} pip, and you have {total}.",
        "{move} is {count} pips, and you have {total}.",
        facts["pips"],
        **facts,
    )


def _double_unfinished(lang: Language, die: int, left: int) -> str:
    if left == 1:
        # Translators: this double is a roll of two equal dice.
        return lang.say(
            "A double is played four times: one more {die} is still to be played.", die=die
        )
    if left == 2:
        # Translators: this double is a roll of two equal dice.
        return lang.say(
            "A double is played four times: two more {die}s are still to be played.", die=die
        )
    # Translators: this double is a roll of two equal dice.
    return lang.say(
        "A double is played four times: three more {die}s are still to be played.", die=die
    )
