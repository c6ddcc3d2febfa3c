"""A report's page for one mistake."""

from functools import partial

from discord import SelectOption

from bot.chat import text
from bot.chat.controls import MOST_OPTIONS, Row, button, menu
from bot.chat.message import Message
from bot.chat.messages.coach.comparison_attachment import comparison
from bot.chat.messages.coach.explanations import choice_name, explain, loss_note
from bot.chat.messages.coach.report_message import (
    ReportMistake,
    ReportSummary,
    names_in,
    report_message,
)
from bot.chat.messages.practice.puzzle_message import put_button
from bot.chat.refusals.coach import sentence
from bot.coach.guard import Guard
from bot.coach.report import Mistake
from bot.coach.review import Review
from bot.engine import BLUNDER
from bot.formats import xgid
from bot.language import Language
from bot.model import Preferences
from bot.rules import Seat

_FEWEST_FOR_A_MENU = 4


def mistake_message(
    lang: Language,
    review: Review,
    seat: Seat,
    place: int,
    guard: Guard,
    preferences: Preferences,
    in_server: bool,
) -> Message:
    """Show the mistake at `place` among this seat's, unless the guard hides its position."""
    # The seat and the place come from a control, which can be older than the report.
    if not (mistakes := review.mistakes_of(seat)):
        return report_message(lang, review, preferences)
    place = min(max(place, 0), len(mistakes) - 1)
    mistake, names = mistakes[place], names_in(lang, review)
    now, who = mistake.situation, text.bold(names[seat])
    rows = _paging(lang, review.id, seat, place, mistakes)
    heading = _heading(lang, mistake, who, place + 1, len(mistakes))
    if hidden := guard.why_hidden(now.position):
        return Message(f"{heading}\n{sentence(lang, hidden)}", rows)
    made = choice_name(lang, mistake.made)
    lines = [
        heading,
        lang.say("Played {roll}: `{play}`", roll=text.roll(now.dice), play=made)
        if now.dice
        else lang.say("Chose: `{choice}`", choice=made),
        lang.say("Best: `{choice}`", choice=choice_name(lang, mistake.best)),
        explain(lang, mistake, who),
        loss_note(lang, mistake.loss),
        text.small(f"`{xgid(now)}`"),
    ]
    if in_server and seat == review.own_seat:
        rows.append([put_button(lang, now)])
    picture = comparison(lang, now, mistake.made, mistake.best, names, preferences)
    return Message("\n".join(lines), rows, picture)


def _heading(lang: Language, mistake: Mistake, who: str, number: int, total: int) -> str:
    values = {"game": mistake.game, "move": mistake.move, "number": number, "total": total}
    if mistake.loss >= BLUNDER:
        return lang.say(
            "**Blunder** by {who} in game {game}, move {move} ({number} of {total})",
            who=who,
            **values,
        )
    return lang.say(
        "**Error** by {who} in game {game}, move {move} ({number} of {total})", who=who, **values
    )


def _paging(
    lang: Language, report_id: int, seat: Seat, place: int, mistakes: list[Mistake]
) -> list[Row]:
    to, summary = partial(ReportMistake, report_id, seat), ReportSummary(report_id)
    buttons = [
        # Translators: a button that goes to the page before.
        button(lang.say("Back"), to(place - 1) if place else summary, emoji="◀️"),
        # Translators: a button that goes to the page after.
        button(lang.say("Next"), to(place + 1), emoji="▶️", enabled=place + 1 < len(mistakes)),
    ]
    if place:
        # Translators: a button that goes to a report's first page.
        buttons.append(button(lang.say("Summary"), summary))
    if len(mistakes) < _FEWEST_FOR_A_MENU:
        return [buttons]
    first = max(min(place - MOST_OPTIONS // 2, len(mistakes) - MOST_OPTIONS), 0)
    options = [
        _option(lang, index, mistake)
        for index, mistake in enumerate(mistakes[first : first + MOST_OPTIONS], first)
    ]
    return [buttons, [menu(lang.say("Go to another mistake"), to(place), options)]]


def _option(lang: Language, place: int, mistake: Mistake) -> SelectOption:
    where = {"game": mistake.game, "move": mistake.move}
    if mistake.loss >= BLUNDER:
        label = lang.say("Blunder in game {game}, move {move}", **where)
    else:
        label = lang.say("Error in game {game}, move {move}", **where)
    # Translators: the two kinds of decision: how to move the checkers, and the doubling cube.
    kind = lang.say("Checker play") if mistake.situation.dice else lang.say("The cube")
    return SelectOption(label=f"{place + 1}. {label}", value=str(place), description=kind)
