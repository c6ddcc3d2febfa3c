"""Alt text, for those who cannot see a picture: a board's, and what every picture's shares."""

from textwrap import shorten

from bot.language import Language
from bot.render import board_words
from bot.render.board_view import after_steps, view_of
from bot.render.names import UNNAMED, Names, colour_names, isolated
from bot.rules import BAR, OFF, Ending, Result, Seat, Situation, Steps, Win, write_steps

_LONGEST = 1024  # Discord's limit
_LONGEST_NAME = 32


def alt_text(*sentences: str) -> str:
    """Join the sentences on one line, and cut them short if Discord would refuse so much."""
    text = " ".join(" ".join(sentences).split())
    return text if len(text) <= _LONGEST else shorten(text, _LONGEST, placeholder="…")


def as_sentence(lang: Language, label: str) -> str:
    """End a title or a label with a full stop, so that a screen reader pauses after it."""
    # Translators: a title or a label that stands alone as a sentence. Give it your full stop.
    return lang.say("{label}.", label=label)


def describe_board(
    lang: Language,
    situation: Situation,
    *,
    names: Names = UNNAMED,
    viewer: Seat | None = None,
    draft: Steps = (),
    result: Result | None = None,
    cancelled: bool = False,
) -> str:
    """Describe a board in at most 1024 characters, with every point in the viewer's numbers."""
    viewer = situation.to_act if viewer is None else viewer
    view = view_of(lang, situation, names, result=result, cancelled=cancelled)
    if cancelled:
        state = [lang.say("Cancelled, with no result.")]
    elif result:
        state = [_how_it_ended(lang, result), _winnings(lang, situation, result)]
    else:
        state = [_next_action(lang, situation)]
        if draft:
            view = after_steps(view, draft)
            state.append(lang.say("Moved so far: {play}.", play=write_steps(draft)))
    now = view.situation
    return alt_text(
        lang.say("Backgammon board, in Black's point numbers.")
        if viewer
        else lang.say("Backgammon board, in White's point numbers."),
        *state,
        *(_side(lang, now, names[each], each, viewer) for each in (viewer, 1 - viewer)),
        _cube(lang, now),
        _score(lang, now),
    )


def _next_action(lang: Language, situation: Situation) -> str:
    player = colour_names(lang)[situation.to_act]
    if situation.doubled:
        return lang.say("{player} to take or drop.", player=player)
    if dice := situation.dice:
        return lang.say("{player} to move {dice}.", player=player, dice=f"{max(dice)}-{min(dice)}")
    return lang.say("{player} to roll.", player=player)


def _how_it_ended(lang: Language, result: Result) -> str:
    colours = colour_names(lang)
    winner, loser = colours[result.winner], colours[1 - result.winner]
    match result.ending:
        case Ending.DROPPED:
            return lang.say("{player} dropped the double.", player=loser)
        case Ending.RESIGNED:
            return lang.say("{player} resigned.", player=loser)
        case Ending.CONCEDED:
            return lang.say("{player} conceded.", player=loser)
        case Ending.OUT_OF_TIME:
            return lang.say("{player} ran out of time.", player=loser)
        case Ending.AWARDED:
            return lang.say("The win was awarded.")
    return lang.say("{player} bore off every checker.", player=winner)


def _winnings(lang: Language, situation: Situation, result: Result) -> str:
    player, points = colour_names(lang)[result.winner], result.points
    if result.ending.is_forfeit and situation.length:
        return lang.say("{player} wins the match.", player=player)
    if result.ending.is_forfeit:
        return lang.plural(
            "{player} wins {count} point.", "{player} wins {count} points.", points, player=player
        )
    if result.win == Win.SINGLE:
        return lang.plural(
            "{player} wins: {count} point.", "{player} wins: {count} points.", points, player=player
        )
    if result.win == Win.GAMMON:
        return lang.plural(
            "{player} wins: gammon, {count} point.",
            "{player} wins: gammon, {count} points.",
            points,
            player=player,
        )
    return lang.plural(
        "{player} wins: backgammon, {count} point.",
        "{player} wins: backgammon, {count} points.",
        points,
        player=player,
    )


def _side(lang: Language, situation: Situation, name: str, seat: Seat, viewer: Seat) -> str:
    position, colour = situation.seen_by(seat), colour_names(lang)[seat]
    stacks = [
        _stack(lang, checkers, point, seat == viewer)
        for point, checkers in reversed(list(enumerate(position.mine)))
        if checkers
    ]
    name = isolated(" ".join(name[:_LONGEST_NAME].split()))
    # Translators: {stacks} lists where the player's checkers are, as "2 on 24, 5 on 13".
    return lang.plural(
        "{player}, {count} pip: {stacks}.",
        "{player}, {count} pips: {stacks}.",
        position.pips[0],
        player=colour if name in ("", colour) else f"{colour} ({name})",
        stacks=lang.series(stacks),
    )


def _stack(lang: Language, checkers: int, point: int, own_numbers: bool) -> str:
    if point == BAR:
        # Translators: {count} is a number of checkers.
        return lang.plural("{count} on the bar", "{count} on the bar", checkers)
    if point == OFF:
        # Translators: {count} is a number of checkers.
        return lang.plural("{count} borne off", "{count} borne off", checkers)
    number = point if own_numbers else BAR - point
    # Translators: {count} is a number of checkers, and {point} is the number of their point.
    return lang.plural("{count} on {point}", "{count} on {point}", checkers, point=number)


def _cube(lang: Language, situation: Situation) -> str:
    cube, colours = situation.cube, colour_names(lang)
    if situation.doubled:
        player, value = colours[situation.turn], situation.after_take().cube.value
        return lang.say("{player} doubles to {value}.", player=player, value=value)
    if not situation.has_cube:
        return ""  # the terms say so
    if cube.owner is None:
        return lang.say("Cube at {value}, in the middle.", value=cube.value)
    owner = colours[cube.owner]
    return lang.say("Cube at {value}, owned by {player}.", value=cube.value, player=owner)


def _score(lang: Language, situation: Situation) -> str:
    terms = board_words.terms(lang, situation, with_length=True)
    if not situation.length:
        return as_sentence(lang, terms)
    white, black = situation.score
    # Translators: {terms} is a list of labels, such as "Match to 7, no cube". The score follows.
    return lang.say("{terms}: White {white}, Black {black}.", terms=terms, white=white, black=black)
