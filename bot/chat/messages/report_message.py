"""A match report: a summary with its chart, then a page for each mistake."""

from collections.abc import Callable
from functools import partial

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import pager
from bot.chat.message import Message, attach
from bot.chat.messages import board_attachment
from bot.coach.coach import Review
from bot.engine import BLUNDER, Mistake, PlayerReport
from bot.model import Preferences
from bot.render import describe_board, render_chart, render_comparison

_MOST_ILLEGAL = 10


class OpenReport(Address, frozen=True):
    match_id: int
    page: int | None = None  # None opens it in a new message


class UploadPage(Address, frozen=True):
    upload_id: int
    page: int


def report_message(
    review: Review, page: int, to: Callable[[int], Address], preferences: Preferences
) -> Message:
    """Page 0 is the summary; `to` is the address of the others."""
    mistakes = review.report.mistakes
    if page:
        message = _mistake(review, mistakes[page - 1], f"{page}/{len(mistakes)}", preferences)
    else:
        message = _summary(review, preferences)
    return message._replace(rows=[pager(to, page, page < len(mistakes))])


def progress_message(done: int, total: int) -> Message:
    filled = 10 * done // total
    return Message(f"Analysing… {'▰' * filled}{'▱' * (10 - filled)} {done} of {total} decisions")


def _player_line(player: PlayerReport) -> str:
    pr = "No decisions to grade" if player.pr is None else f"PR {player.pr:.1f}, {player.grade}"
    slips = f"{text.count(player.errors, 'error')}, {text.count(player.blunders, 'blunder')}"
    return f"{pr} · {slips} · luck {player.luck:+.2f}"


def _summary(review: Review, preferences: Preferences) -> Message:
    report = review.report
    lines = ["## Match report"]
    for seat, player in enumerate(report.players):
        lines.append(f"{text.seated(review.names, seat)}: {_player_line(player)}")
    lines += [
        f"⚠️ Game {game}, move {move}: an illegal play stood, and counts in no PR."
        for game, move in report.illegal[:_MOST_ILLEGAL]
    ]
    if (more := len(report.illegal) - _MOST_ILLEGAL) > 0:
        lines.append(f"⚠️ And {more} more.")
    lines.append(
        "**Next** shows the worst mistakes." if report.mistakes else "No mistakes to show."
    )
    lines.append(text.small("PR measures mistakes: under 5 is world class."))
    if not report.chances:
        return Message("\n".join(lines))
    draw = partial(
        render_chart,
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
    return Message("\n".join(lines), attachment=attach("chances.png", draw, alt))


def _mistake(review: Review, mistake: Mistake, place: str, preferences: Preferences) -> Message:
    now, names = mistake.situation, review.names
    kind = "Blunder" if mistake.loss >= BLUNDER else "Error"
    words = (
        f"**{kind}** by {text.bold(names[mistake.seat])}, game {mistake.game}, move {mistake.move}"
        f" ({place})\n{f'Played {text.roll(now.dice)}' if now.dice else 'Chose'}: `{mistake.made}`"
        f"\nBest: `{mistake.best}`, by {mistake.loss:.3f}"
    )
    if not mistake.made_steps:
        return Message(words, attachment=board_attachment.picture(now, preferences, names=names))
    draw = partial(
        render_comparison,
        now,
        mistake.made_steps,
        mistake.best_steps,
        names=names,
        captions=(f"Played {mistake.made}", f"Best {mistake.best}"),
        **board_attachment.look(preferences),
    )
    return Message(words, attachment=attach("mistake.png", draw, describe_board(now, names=names)))
