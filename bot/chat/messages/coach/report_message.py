"""A report's first page: the result, how each player did, and the chart."""

from functools import partial

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import BLUE, GREY, Row, button
from bot.chat.message import Attachment, Message, attach
from bot.chat.messages import board_attachment
from bot.chat.messages.coach.grades import GRADES, PR_MEANING, pr_label
from bot.chat.messages.coach.report_notes import notes
from bot.coach.report import Outcome, PlayerReport
from bot.coach.review import Review
from bot.language import Language, translatable
from bot.model import LiveMatch, Preferences
from bot.render import render_chart
from bot.rules import Ending, Seat

_MOST_ILLEGAL = 5
_FORFEITED_MATCH = {
    Ending.CONCEDED: translatable("{winner} won the match to {length} when {loser} conceded."),
    Ending.OUT_OF_TIME: translatable(
        "{winner} won the match to {length} when {loser} ran out of time."
    ),
    Ending.AWARDED: translatable("{winner} was awarded the match to {length} against {loser}."),
}
_FORFEITED_GAME = {
    Ending.CONCEDED: translatable("{winner} won the game when {loser} conceded."),
    Ending.OUT_OF_TIME: translatable("{winner} won the game when {loser} ran out of time."),
    Ending.AWARDED: translatable("{winner} was awarded the game against {loser}."),
}


class OpenReport(Address, frozen=True, tag="OpenReport"):
    """Opens the report on a match played here, in a new message."""

    match_id: int


class ReportSummary(Address, frozen=True, tag="ReportSummary"):
    """Turns a message to a report's first page."""

    report_id: int


class ReportMistake(Address, frozen=True, tag="ReportMistake"):
    """Turns a message to the page of one mistake."""

    report_id: int
    seat: Seat
    place: int  # among that seat's mistakes, from 0 for the worst


class ClaimSide(Address, frozen=True, tag="ClaimSide"):
    """Counts one side of an uploaded match in the uploader's progress or, with None, neither."""

    report_id: int
    seat: Seat | None


def names_in(lang: Language, review: Review) -> tuple[str, str]:
    """Name a report's players, by seat."""
    source = review.source
    return text.names(lang, source) if isinstance(source, LiveMatch) else source


def report_message(lang: Language, review: Review, preferences: Preferences) -> Message:
    """Write a report's first page, which puts the reader's own side first."""
    report, names, first = review.report, names_in(lang, review), review.own_seat or 0
    seats = first, 1 - first
    lines = ["## " + lang.say("Match report")]
    if report.outcome.games:
        lines.append(_outcome(lang, report.outcome, names, review.uploaded))
    for seat in seats:
        lines += _player_lines(lang, text.seated(names, seat), report.players[seat])
    lines += [f"⚠️ {note}" for note in notes(lang, report, _MOST_ILLEGAL)]
    if not report.mistakes:
        lines.append(lang.say("I found no mistakes."))
    rows = [_mistake_buttons(lang, review, seats)]
    if review.can_be_claimed:
        words, row = _claim(lang, review)
        lines.append(words)
        rows.append(row)
    meanings = lang.say(
        "A blunder is a large error. Luck is the points that the dice gave or took."
    )
    lines.append(text.small(" ".join([lang.say(PR_MEANING), meanings])))
    return Message(
        "\n".join(lines), rows, _chart(lang, review, preferences) if report.chances else None
    )


def _outcome(lang: Language, outcome: Outcome, names: tuple[str, str], uploaded: bool) -> str:
    """Say how the match ended, starting with its winner or with whoever was ahead."""
    ahead = int(outcome.score[1] > outcome.score[0]) if outcome.winner is None else outcome.winner
    first, second = text.bold(names[ahead]), text.bold(names[1 - ahead])
    won, lost = outcome.score[ahead], outcome.score[1 - ahead]
    if not outcome.length:
        return _outcome_of_games(lang, outcome, first, second, won, lost)
    if uploaded:  # some files end with a win of thousands of points
        won = min(won, outcome.length)
    return _outcome_of_match(lang, outcome, first, second, f"{won}-{lost}")


def _outcome_of_match(lang: Language, outcome: Outcome, first: str, second: str, score: str) -> str:
    values = {"length": outcome.length, "score": score}
    if outcome.winner is not None:
        values |= {"winner": first, "loser": second}
        if outcome.ending in _FORFEITED_MATCH:
            return lang.say(_FORFEITED_MATCH[outcome.ending], **values)
        return lang.plural(
            "{winner} beat {loser} {score} in a match to {length}, over {count} game.",
            "{winner} beat {loser} {score} in a match to {length}, over {count} games.",
            outcome.games,
            **values,
        )
    values |= {"first": first, "second": second}
    if outcome.ending == Ending.CANCELLED:
        return lang.say(
            "The match to {length} between {first} and {second} was cancelled at {score}.", **values
        )
    return lang.say(
        "The match to {length} between {first} and {second} is unfinished at {score}.", **values
    )


def _outcome_of_games(
    lang: Language, outcome: Outcome, first: str, second: str, won: int, lost: int
) -> str:
    """Say how a single game ended, or a session of them."""
    if outcome.winner is not None:
        if outcome.ending in _FORFEITED_GAME:
            return lang.say(_FORFEITED_GAME[outcome.ending], winner=first, loser=second)
        return lang.plural(
            "{winner} won {count} point from {loser} in one game.",
            "{winner} won {count} points from {loser} in one game.",
            won,
            winner=first,
            loser=second,
        )
    players = {"first": first, "second": second}
    if outcome.games > 1:
        return lang.plural(
            "{first} scored {won} and {second} scored {lost}, over {count} game.",
            "{first} scored {won} and {second} scored {lost}, over {count} games.",
            outcome.games,
            won=won,
            lost=lost,
            **players,
        )
    if outcome.ending == Ending.CANCELLED:
        return lang.say("The game between {first} and {second} was cancelled.", **players)
    return lang.say("The game between {first} and {second} is unfinished.", **players)


def _player_lines(lang: Language, who: str, player: PlayerReport) -> list[str]:
    rating = [pr_label(lang, player.overall)]
    if grade := player.overall.grade:
        rating.append(lang.say(GRADES[grade]))
    counts = [
        lang.plural("{count} small error", "{count} small errors", player.errors),
        lang.plural("{count} blunder", "{count} blunders", player.blunders),
        # Translators: a label with the equity that the dice gave a player, such as +0.25.
        lang.say("luck {luck}", luck=f"{player.luck:+z.2f}"),
    ]
    lines = [f"{who}: {' · '.join(rating)}", " · ".join(counts)]
    if player.helped:
        helped = lang.plural(
            "A PR leaves out the {count} decision made with a hint or the tutor.",
            "A PR leaves out the {count} decisions made with a hint or the tutor.",
            player.helped,
        )
        lines.append(text.small(helped))
    return lines


def _mistake_buttons(lang: Language, review: Review, seats: tuple[Seat, Seat]) -> Row:
    row = []
    for seat in seats:
        if count := len(review.mistakes_of(seat)):
            if seat == review.own_seat:
                whose, colour = lang.say("Your mistakes"), BLUE
            else:
                name = text.one_line(names_in(lang, review)[seat], 16)
                whose, colour = lang.say("Mistakes by {name}", name=name), GREY
            row.append(button(f"{whose} ({count})", ReportMistake(review.id, seat, 0), colour))
    return row


def _claim(lang: Language, review: Review) -> tuple[str, Row]:
    """Offer to count a side of an upload in the reader's progress, or to stop counting it."""
    names = names_in(lang, review)
    if review.own_seat is None:
        words = lang.say("Did you play in it? Say which side, and it counts in your `/stats` here.")
        labels = [lang.say("I was {name}", name=text.one_line(name, 20)) for name in names]
        return words, [button(each, ClaimSide(review.id, seat)) for seat, each in enumerate(labels)]
    words = lang.say(
        "You said that you were {name}, so it counts in your `/stats` where you said so.",
        name=text.bold(names[review.own_seat]),
    )
    return words, [button(lang.say("Do not count it"), ClaimSide(review.id, None))]


def _chart(lang: Language, review: Review, preferences: Preferences) -> Attachment:
    report, names = review.report, names_in(lang, review)
    draw = partial(
        render_chart,
        lang,
        [100 * chance for chance in report.chances],
        title=lang.say("Winning chances"),
        baseline=50,
        bounds=(0, 100),
        unit="%",
        dividers=report.game_starts,
        sides=names,
        theme=board_attachment.look(preferences)["theme"],
    )
    alt = lang.say(
        "{name}'s winning chances ranged from {low} to {high}.",
        name=text.one_line(names[0]),
        low=f"{min(report.chances):.0%}",
        high=f"{max(report.chances):.0%}",
    )
    return attach("chances.png", draw, alt)
