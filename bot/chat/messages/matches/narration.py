"""What happened in a match, in words."""

from itertools import zip_longest

from bot.chat import text
from bot.language import Language
from bot.model import Event, LiveMatch
from bot.rules import Ending, Match, Result, Turn, Win, write_steps
from bot.rules.actions import (
    Abort,
    Accept,
    Double,
    Drop,
    Forfeit,
    Move,
    Offer,
    Opening,
    Refuse,
    Roll,
    Take,
)

_MOST_EVENTS = 6  # keeps the longest run of automatic turns well inside a message
_LONGEST_REASON = 200


def narrate(lang: Language, live: LiveMatch, events: list[Event]) -> list[str]:
    """Tell these events, a line for each.

    Of a long run, only the first event, the last few and each game's result are told.
    """
    told = [
        event
        for event, after in zip_longest(events, events[1:])
        if not (isinstance(event.action, Roll) and after and isinstance(after.action, Move))
    ]
    lines: list[str] = []
    for number, event in enumerate(told):
        if not number or number > len(told) - _MOST_EVENTS or event.match.result:
            lines += [
                _tell(lang, live, event),
                *_lapse(lang, live, event),
                *_game_over(lang, live, event),
            ]
        elif lines[-1] != "…":
            lines.append("…")
    return lines


def tell_turn(lang: Language, live: LiveMatch, turn: Turn) -> str:
    name, roll = text.seated(text.names(lang, live), turn.seat), text.roll(turn.dice)
    if not turn.steps:
        return lang.say("{name} rolled {roll} and cannot move.", name=name, roll=roll)
    play = write_steps(turn.steps)
    if hits := sum(step.hit for step in turn.steps):
        return lang.plural(
            "{name} played {roll}: `{play}`, sending {count} checker to the bar.",
            "{name} played {roll}: `{play}`, sending {count} checkers to the bar.",
            hits,
            name=name,
            roll=roll,
            play=play,
        )
    return lang.say("{name} played {roll}: `{play}`.", name=name, roll=roll, play=play)


def tell_ending(lang: Language, live: LiveMatch) -> str:
    """Tell how a finished match's last game ended."""
    result = live.match.result
    if not result or result.ending is Ending.CANCELLED:
        return lang.say("It was cancelled, with no result.")
    names = text.names(lang, live)
    winner, loser = text.bold(names[result.winner]), text.bold(names[1 - result.winner])
    match result.ending:
        case Ending.BORNE_OFF:
            return lang.say("{name} bore off every checker first.", name=winner)
        case Ending.DROPPED:
            return lang.say("{name} dropped a double.", name=loser)
        case Ending.RESIGNED:
            return lang.say("{name} resigned.", name=loser)
        case Ending.CONCEDED:
            return lang.say("{name} conceded.", name=loser)
        case Ending.OUT_OF_TIME:
            return lang.say("{name} ran out of time.", name=loser)
        case Ending.AWARDED:
            return lang.say("It was awarded to {name}.", name=winner)


def _tell(lang: Language, live: LiveMatch, event: Event) -> str:
    action, match = event.action, event.match
    if isinstance(action, Opening):
        return f"{_game_heading(lang, live, match)} {_opening_throws(lang, live, action)}"
    if isinstance(action, Abort):
        return _abort(lang, live, event, action)
    if isinstance(action, Move):
        assert match.last_turn
        played = tell_turn(lang, live, match.last_turn)
        if action.steps and event.automatic:
            return played + " " + lang.say("It was the only play.")
        return played
    name = text.seated(text.names(lang, live), action.seat)
    cube = match.situation.cube.value
    match action:
        case Roll(_, dice):
            return lang.say("{name} rolled **{roll}**.", name=name, roll=text.roll(dice))
        case Double():
            return lang.say("{name} doubles to **{cube}**.", name=name, cube=2 * cube)
        case Take():
            return lang.say("{name} takes, and owns the cube at **{cube}**.", name=name, cube=cube)
        case Drop():
            # Translators: the player refuses a double, and so loses the game.
            return lang.say("{name} drops.", name=name)
        case Offer(_, win):
            return _offer(lang, name, win, cube)
        case Accept() if match.result:
            return lang.say("{name} accepts the resignation.", name=name)
        case Accept():
            return lang.say("{name} agrees to cancel.", name=name)
        case Refuse(seat) if seat == match.offered[-1]:
            return lang.say("{name} withdraws the offer.", name=name)
        case Refuse():
            return lang.say("{name} refuses the offer.", name=name)
        case Forfeit():
            return _forfeit(lang, name, action, in_match=bool(match.situation.length))


def _offer(lang: Language, name: str, win: Win | None, cube: int) -> str:
    match win:
        case None:
            return lang.say("{name} offers to cancel the match, with no result.", name=name)
        case Win.SINGLE:
            return lang.plural(
                "{name} offers to give up this game as a single game, for **{count} point**.",
                "{name} offers to give up this game as a single game, for **{count} points**.",
                win * cube,
                name=name,
            )
        case Win.GAMMON:
            return lang.plural(
                "{name} offers to give up this game as a gammon, for **{count} point**.",
                "{name} offers to give up this game as a gammon, for **{count} points**.",
                win * cube,
                name=name,
            )
        case Win.BACKGAMMON:
            return lang.plural(
                "{name} offers to give up this game as a backgammon, for **{count} point**.",
                "{name} offers to give up this game as a backgammon, for **{count} points**.",
                win * cube,
                name=name,
            )


def _forfeit(lang: Language, name: str, forfeit: Forfeit, in_match: bool) -> str:
    match forfeit.cause:
        case "conceded" if in_match:
            return lang.say("{name} conceded, which costs the match.", name=name)
        case "conceded":
            return lang.say(
                "{name} conceded, which costs the most that could still be lost.", name=name
            )
        case "time" if in_match:
            return lang.say("{name} ran out of time, which costs the match.", name=name)
        case "time":
            return lang.say(
                "{name} ran out of time, which costs the most that could still be lost.", name=name
            )
        case "left" if in_match:
            return lang.say("{name} left, which costs the match.", name=name)
        case "left":
            return lang.say(
                "{name} left, which costs the most that could still be lost.", name=name
            )
        case "deadline":
            return lang.say(
                "{name} kept the other waiting longer before the round's deadline.", name=name
            )
        case "awarded":
            return lang.say("{name} loses by a ruling in the tournament.", name=name)


def _abort(lang: Language, live: LiveMatch, event: Event, abort: Abort) -> str:
    if abort.cause == "abandoned":
        first, second = map(text.bold, text.names(lang, live))
        return lang.say(
            "{first} and {second} have not played for a long time, so their match is closed.",
            first=first,
            second=second,
        )
    if abort.cause == "no_engine":
        return lang.say("The computer cannot play just now, so this game is cancelled.")
    if not (by := event.moderation) or not by.moderator.user_id:
        return lang.say("A moderator stopped this match.")
    name = text.bold(by.moderator.name)
    stopped = lang.say("{name} stopped this match, as a moderator.", name=name)
    if not by.reason.strip():
        return stopped
    reason = lang.say("Their reason: {reason}", reason=text.plain(by.reason, _LONGEST_REASON))
    return f"{stopped} {reason}"


def _lapse(lang: Language, live: LiveMatch, event: Event) -> list[str]:
    if event.lapsed is None:
        return []
    name = text.bold(text.names(lang, live)[event.lapsed])
    return [lang.say("The offer from {name} lapses, since play went on.", name=name)]


def _game_over(lang: Language, live: LiveMatch, event: Event) -> list[str]:
    now, result = event.match.situation, event.match.result
    if not result:
        return []
    names = text.names(lang, live)
    won = f"🏁 {_result(lang, text.bold(names[result.winner]), result)}"
    if not now.length:
        return [won]
    first, second = (f"{text.plain(names[seat])} **{now.score[seat]}**" for seat in (0, 1))
    # Translators: {first} and {second} are each a name and its points, as in "Ann 3".
    score = lang.say(
        "Score: {first}, {second}, in a match to {length}.",
        first=first,
        second=second,
        length=now.length,
    )
    return [score] if result.ending.is_forfeit else [won, score]


def _result(lang: Language, name: str, result: Result) -> str:
    points, cube = result.points, result.cube
    if result.ending.is_forfeit:
        return lang.plural(
            "{name} wins **{count} point**.", "{name} wins **{count} points**.", points, name=name
        )
    match result.win:
        case Win.SINGLE if cube > 1:
            return lang.plural(
                "{name} wins a single game × cube {cube}: **{count} point**.",
                "{name} wins a single game × cube {cube}: **{count} points**.",
                points,
                name=name,
                cube=cube,
            )
        case Win.SINGLE:
            return lang.plural(
                "{name} wins a single game: **{count} point**.",
                "{name} wins a single game: **{count} points**.",
                points,
                name=name,
            )
        case Win.GAMMON if cube > 1:
            return lang.plural(
                "{name} wins a gammon × cube {cube}: **{count} point**.",
                "{name} wins a gammon × cube {cube}: **{count} points**.",
                points,
                name=name,
                cube=cube,
            )
        case Win.GAMMON:
            return lang.plural(
                "{name} wins a gammon: **{count} point**.",
                "{name} wins a gammon: **{count} points**.",
                points,
                name=name,
            )
        case Win.BACKGAMMON if cube > 1:
            return lang.plural(
                "{name} wins a backgammon × cube {cube}: **{count} point**.",
                "{name} wins a backgammon × cube {cube}: **{count} points**.",
                points,
                name=name,
                cube=cube,
            )
        case Win.BACKGAMMON:
            return lang.plural(
                "{name} wins a backgammon: **{count} point**.",
                "{name} wins a backgammon: **{count} points**.",
                points,
                name=name,
            )


def _game_heading(lang: Language, live: LiveMatch, match: Match) -> str:
    """Announce a new game, with the score so far. Its opening throws follow on the same line."""
    now, number = match.situation, match.game
    if not now.length:
        return lang.say("**Opening throws**:")
    if number == 1:
        return lang.say("**Game {number}**:", number=number)
    score = f"{max(now.score)}-{min(now.score)}"
    if now.score[0] == now.score[1]:
        return lang.say("**Game {number}**, level at {score}:", number=number, score=score)
    leader = text.plain(text.names(lang, live)[now.score[1] > now.score[0]])
    facts = {"number": number, "name": leader, "score": score}
    if now.crawford:
        return lang.say(
            "**Game {number}**, {name} leading {score} (Crawford game: no doubling):", **facts
        )
    return lang.say("**Game {number}**, {name} leading {score}:", **facts)


def _opening_throws(lang: Language, live: LiveMatch, opening: Opening) -> str:
    *ties, dice = opening.throws
    names = text.names(lang, live)
    facts = {
        "first": text.seated(names, 0),
        "first_die": dice[0],
        "second": text.seated(names, 1),
        "second_die": dice[1],
    }
    if ties:
        return lang.say(
            "{first} threw {first_die}, {second} threw {second_die} (after ties of {ties}).",
            ties=lang.series(map(text.roll, ties)),
            **facts,
        )
    return lang.say("{first} threw {first_die}, {second} threw {second_die}.", **facts)
