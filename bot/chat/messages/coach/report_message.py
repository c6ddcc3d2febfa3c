"""A report's first page: the result, how each player did, and the chart."""

from functools import partial

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import BLUE, GREY, Row, button
from bot.chat.message import Attachment, Message, attach
from bot.chat.messages import board_attachment
from bot.chat.messages.coach.grades import GRADES, PR_MEANING
from bot.chat.messages.coach.report_notes import notes
from bot.coach.report import Outcome, PlayerReport
from bot.coach.review import Review
from bot.language import Language
from bot.model import Preferences
from bot.render import render_chart
from bot.rules import Ending, Seat

_MOST_ILLEGAL = 5
_FORFEITS = {
    Ending.CONCEDED: "{winner} won {what} when {loser} conceded.",
    Ending.OUT_OF_TIME: "{winner} won {what} when {loser} ran out of time.",
    Ending.AWARDED: "{winner} was awarded {what} against {loser}.",
}
_MEANINGS = (
    f"{PR_MEANING} A blunder is a large error. Luck is the points that the dice gave or took."
)


class OpenReport(Address, frozen=True, tag="OpenReport"):
    """Opens the report on a match played here, in a new message."""

    match_id: int


class ReportSummary(Address, frozen=True, tag="ReportSummary"):
    report_id: int


class ReportMistake(Address, frozen=True, tag="ReportMistake"):
    report_id: int
    seat: Seat
    place: int  # among that seat's mistakes, from 0 for the worst


class ClaimSide(Address, frozen=True, tag="ClaimSide"):
    report_id: int
    seat: Seat | None


def report_message(lang: Language, review: Review, preferences: Preferences) -> Message:
    report, first = review.report, review.own_seat or 0
    seats = first, 1 - first
    lines = ["## Match report"]
    if report.outcome:
        lines.append(_outcome(report.outcome, review))
    for seat in seats:
        lines += _player_lines(text.seated(review.names, seat), report.players[seat])
    lines += [f"⚠️ {note}" for note in notes(lang, report, _MOST_ILLEGAL)]
    if not report.mistakes:
        lines.append("I found no mistakes.")
    rows = [_mistake_buttons(review, seats)]
    if review.uploaded and report.players[0].performance:
        words, row = _claim(review)
        lines.append(words)
        rows.append(row)
    lines.append(text.small(_MEANINGS))
    return Message(
        "\n".join(lines), rows, _chart(lang, review, preferences) if report.chances else None
    )


def _outcome(outcome: Outcome, review: Review) -> str:
    names = review.names
    length, games = outcome.length, text.count(outcome.games, "game")
    ahead = int(outcome.score[1] > outcome.score[0]) if outcome.winner is None else outcome.winner
    winner, loser = text.bold(names[ahead]), text.bold(names[1 - ahead])
    won, lost = outcome.score[ahead], outcome.score[1 - ahead]
    if length and review.uploaded:  # some files end with a win of thousands of points
        won = min(won, length)
    what = f"the match to {length}" if length else "the game"
    if outcome.winner is not None:
        if outcome.ending in _FORFEITS:
            return _FORFEITS[outcome.ending].format(winner=winner, what=what, loser=loser)
        if length:
            return f"{winner} beat {loser} {won}-{lost} in a match to {length}, over {games}."
        return f"{winner} won {text.count(won, 'point')} from {loser} in one game."
    if not length and outcome.games > 1:
        return f"{winner} scored {won} and {loser} scored {lost}, over {games}."
    score = f" at {won}-{lost}" if length else ""
    if outcome.ending == Ending.CANCELLED:
        return f"{what.capitalize()} between {winner} and {loser} was cancelled{score}."
    return f"{what.capitalize()} between {winner} and {loser} is unfinished{score}."


def _player_lines(who: str, player: PlayerReport) -> list[str]:
    overall, decisions = player.overall, text.count(player.overall.decisions, "decision")
    if overall.grade:
        rating = f"{who}: PR {overall.pr:.1f}, {GRADES[overall.grade]}, over {decisions}"
    else:
        rating = f"{who}: {decisions}, too few for a PR"
    counts = [
        text.count(player.errors, "small error"),
        text.count(player.blunders, "blunder"),
        f"luck {player.luck:+z.2f}",
    ]
    lines = [rating, " · ".join(counts)]
    if player.helped:
        helped = text.count(player.helped, "decision")
        lines.append(text.small(f"A PR leaves out the {helped} made with a hint or the tutor."))
    return lines


def _mistake_buttons(review: Review, seats: tuple[Seat, Seat]) -> Row:
    row = []
    for seat in seats:
        if count := len(review.mistakes_of(seat)):
            own = seat == review.own_seat
            whose = (
                "Your mistakes" if own else f"Mistakes by {text.one_line(review.names[seat], 16)}"
            )
            to = ReportMistake(review.id, seat, 0)
            row.append(button(f"{whose} ({count})", to, BLUE if own else GREY))
    return row


def _claim(review: Review) -> tuple[str, Row]:
    if review.own_seat is None:
        return "Did you play in it? Say which side, and it counts in your `/stats` here.", [
            button(f"I was {text.one_line(name, 20)}", ClaimSide(review.id, seat))
            for seat, name in enumerate(review.names)
        ]
    name = text.bold(review.names[review.own_seat])
    words = f"You said that you were {name}, so it counts in your `/stats` where you said so."
    return words, [button("Do not count it", ClaimSide(review.id, None))]


def _chart(lang: Language, review: Review, preferences: Preferences) -> Attachment:
    report = review.report
    draw = partial(
        render_chart,
        lang,
        [100 * chance for chance in report.chances],
        title="Winning chances",
        baseline=50,
        bounds=(0, 100),
        unit="%",
        dividers=report.game_starts,
        sides=review.names,
        theme=board_attachment.look(preferences)["theme"],
    )
    low, high = min(report.chances), max(report.chances)
    alt = f"{text.one_line(review.names[0])}'s winning chances ranged from {low:.0%} to {high:.0%}."
    return attach("chances.png", draw, alt)
