"""A report's page for one mistake."""

from functools import partial

from discord import SelectOption

from bot.chat import text
from bot.chat.controls import MOST_OPTIONS, Row, button, menu
from bot.chat.message import Message
from bot.chat.messages.coach.comparison_attachment import comparison
from bot.chat.messages.coach.explanations import choice_name, explain, loss_note
from bot.chat.messages.coach.report_message import ReportMistake, ReportSummary, report_message
from bot.chat.messages.practice.puzzle_message import put_button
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
    if not (mistakes := review.mistakes_of(seat)):
        return report_message(lang, review, preferences)
    # A report from format 1 is made again in the background, perhaps while it is being read.
    mistake = mistakes[place := min(max(place, 0), len(mistakes) - 1)]
    now, who = mistake.situation, text.bold(review.names[seat])
    rows = _paging(review.id, seat, place, mistakes)
    heading = (
        f"**{_size(mistake)}** by {who} in game {mistake.game}, move {mistake.move}"
        f" ({place + 1} of {len(mistakes)})"
    )
    if guard.hides(now.position):
        hidden = (
            "This position is close to one on the board in a rated match of yours, so its page is"
            " hidden until that match has moved on."
        )
        return Message(f"{heading}\n{hidden}", rows)
    made = choice_name(lang, mistake.made)
    lines = [
        heading,
        f"Played {text.roll(now.dice)}: `{made}`" if now.dice else f"Chose: `{made}`",
        f"Best: `{choice_name(lang, mistake.best)}`",
        explain(lang, mistake, who),
        loss_note(lang, mistake.loss),
        text.small(f"`{xgid(now)}`"),
    ]
    if in_server and seat == review.own_seat:
        rows.append([put_button(lang, now)])
    picture = comparison(lang, now, mistake.made, mistake.best, review.names, preferences)
    return Message("\n".join(lines), rows, picture)


def _size(mistake: Mistake) -> str:
    return "Blunder" if mistake.loss >= BLUNDER else "Error"


def _paging(report_id: int, seat: Seat, place: int, mistakes: list[Mistake]) -> list[Row]:
    to = partial(ReportMistake, report_id, seat)
    buttons = [
        button("Back", to(place - 1) if place else ReportSummary(report_id), emoji="◀️"),
        button("Next", to(place + 1), emoji="▶️", enabled=place + 1 < len(mistakes)),
    ]
    if place:
        buttons.append(button("Summary", ReportSummary(report_id)))
    if len(mistakes) < _FEWEST_FOR_A_MENU:
        return [buttons]
    first = max(min(place - MOST_OPTIONS // 2, len(mistakes) - MOST_OPTIONS), 0)
    options = [
        SelectOption(
            label=f"{index + 1}. {_size(mistake)} in game {mistake.game}, move {mistake.move}",
            value=str(index),
            description="Checker play" if mistake.situation.dice else "The cube",
        )
        for index, mistake in enumerate(mistakes[first : first + MOST_OPTIONS], first)
    ]
    return [buttons, [menu("Go to another mistake", to(place), options)]]
