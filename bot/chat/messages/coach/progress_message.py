"""A player's PR over time, and the kinds of position that cost them most."""

from functools import partial

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import button
from bot.chat.message import Attachment, Message, attach
from bot.chat.messages import board_attachment
from bot.chat.messages.coach.grades import GRADES, PR_MEANING
from bot.coach.kinds import Kind
from bot.coach.progress import RECENT, STUDIED, Progress, over_time, recent
from bot.language import Language
from bot.model import Preferences
from bot.model.performance import Losses
from bot.render.progress_picture import render_progress

_MOST_KINDS = 4
_KINDS = {
    Kind.DOUBLING: "Deciding whether to double",
    Kind.TAKING: "Taking or dropping a double",
    Kind.BEARING_OFF: "Bearing off",
    Kind.RACE: "Racing home",
    Kind.OPENING: "The opening moves",
    Kind.BACK_GAME: "Playing from behind with two anchors",
    Kind.ENTERING: "Entering from the bar",
    Kind.COMING_HOME: "Coming home past the opponent",
    Kind.HOLDING: "Holding an anchor",
    Kind.ATTACKING: "Attacking a checker on the bar",
    Kind.PRIMING: "Playing with or against a prime",
    Kind.MIDDLE_GAME: "The open middle game",
}


class OpenProgress(Address, frozen=True, tag="OpenProgress"):
    user_id: int


def with_progress(
    lang: Language, stats: Message, user_id: int, progress: Progress, preferences: Preferences
) -> Message:
    """A player's `/stats`, with their PR, and with its chart unless there is a chart already."""
    if not progress.matches:
        return stats
    return stats._replace(
        text="\n".join([stats.text, _overall(progress)]),
        rows=[*stats.rows, [button("Progress", OpenProgress(user_id), emoji="📈")]],
        attachment=stats.attachment or _chart(lang, progress, preferences),
    )


def progress_message(
    lang: Language, user_id: int, progress: Progress, preferences: Preferences
) -> Message:
    if not progress.matches:
        return Message("That player has no analysed matches here.")
    lines = [
        f"## Progress of <@{user_id}>",
        _overall(progress),
        f"Checker play: {_figure(recent(progress.play))}",
        f"The cube: {_figure(recent(progress.cube))}",
    ]
    if progress.kinds:
        total = sum(losses.loss for losses in progress.kinds.values())
        lines.append(f"### Costliest in {_last(min(progress.matches, STUDIED))}")
        lines += [
            f"- {_KINDS[kind]}: {losses.loss / total:.0%} of the cost,"
            f" in {text.count(losses.decisions, 'mistake')}"
            for kind, losses in list(progress.kinds.items())[:_MOST_KINDS]
        ]
    lines.append(
        text.small(
            f"{PR_MEANING} Each point of a chart covers up to {RECENT} matches. Games against the"
            " computer and uploads count, and decisions made with help count in no PR."
        )
    )
    return Message("\n".join(lines), attachment=_chart(lang, progress, preferences))


def _overall(progress: Progress) -> str:
    now, before, span = progress.now, progress.before, _last(min(progress.matches, RECENT))
    if not now.grade:
        return f"All analysed play: {_figure(now)}"
    line = f"All analysed play: PR **{now.pr:.1f}**, {GRADES[now.grade]}, in {span}"
    return f"{line} (before those, {before.pr:.1f})" if before.grade else line


def _last(matches: int) -> str:
    return "the last match" if matches == 1 else f"the last {matches} matches"


def _figure(losses: Losses) -> str:
    decisions = text.count(losses.decisions, "decision")
    return (
        f"PR {losses.pr:.1f} over {decisions}" if losses.grade else f"{decisions}, too few for a PR"
    )


def _chart(lang: Language, progress: Progress, preferences: Preferences) -> Attachment | None:
    titled = {"Checker play PR": progress.play, "Cube PR": progress.cube}
    series = {title: prs for title, matches in titled.items() if len(prs := over_time(matches)) > 1}
    if not series:
        return None
    alt = " ".join(
        f"{title} went from {prs[0]:.1f} to {prs[-1]:.1f}." for title, prs in series.items()
    )
    theme = board_attachment.look(preferences)["theme"]
    return attach("progress.png", partial(render_progress, lang, series, theme), alt)
