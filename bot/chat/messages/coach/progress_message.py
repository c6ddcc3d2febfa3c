"""A player's PR over time, and the kinds of position that cost them most."""

from functools import partial

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import button
from bot.chat.message import Attachment, Message, attach
from bot.chat.messages import board_attachment
from bot.chat.messages.coach.grades import GRADES, PR_MEANING, pr_label
from bot.coach.kinds import Kind
from bot.coach.progress import RECENT, STUDIED, Progress, over_time, recent
from bot.language import Language, translatable
from bot.model import Preferences
from bot.render.progress_picture import render_progress

_MOST_KINDS = 4
_KINDS = {
    Kind.DOUBLING: translatable("Deciding whether to double"),
    Kind.TAKING: translatable("Taking or dropping a double"),
    Kind.BEARING_OFF: translatable("Bearing off"),
    Kind.RACE: translatable("Racing home"),
    Kind.OPENING: translatable("The opening moves"),
    Kind.BACK_GAME: translatable("Playing from behind with two anchors"),
    Kind.ENTERING: translatable("Entering from the bar"),
    Kind.COMING_HOME: translatable("Coming home past the opponent"),
    Kind.HOLDING: translatable("Holding an anchor"),
    Kind.ATTACKING: translatable("Attacking a checker on the bar"),
    Kind.PRIMING: translatable("Playing with or against a prime"),
    Kind.MIDDLE_GAME: translatable("The open middle game"),
}


class OpenProgress(Address, frozen=True, tag="OpenProgress"):
    """Opens a player's progress, from their `/stats`."""

    user_id: int


def with_progress(
    lang: Language, stats: Message, user_id: int, progress: Progress, preferences: Preferences
) -> Message:
    """Add a player's PR to their `/stats`, and its chart too if they have no picture yet."""
    if not progress.matches:
        return stats
    # Translators: a button that shows how a player's PR has changed over time.
    opens = button(lang.say("Progress"), OpenProgress(user_id), emoji="📈")
    return stats._replace(
        text="\n".join([stats.text, _overall(lang, progress)]),
        rows=[*stats.rows, [opens]],
        attachment=stats.attachment or _chart(lang, progress, preferences),
    )


def progress_message(
    lang: Language, user_id: int, progress: Progress, preferences: Preferences
) -> Message:
    """Show a player's PR for checker play and for the cube, and where their mistakes lie."""
    if not progress.matches:
        return Message(lang.say("That player has no analysed matches here."))
    lines = [
        "## " + lang.say("Progress of {player}", player=f"<@{user_id}>"),
        _overall(lang, progress),
        _row(lang.say("Checker play"), pr_label(lang, recent(progress.play))),
        _row(lang.say("The cube"), pr_label(lang, recent(progress.cube))),
    ]
    if progress.kinds:
        lines += _costliest(lang, progress)
    small_print = [
        lang.say(PR_MEANING),
        lang.plural(
            "Each point of a chart covers up to {count} match.",
            "Each point of a chart covers up to {count} matches.",
            RECENT,
        ),
        lang.say(
            "Games against the computer and uploads count, and decisions made with help count in"
            " no PR."
        ),
    ]
    lines.append(text.small(" ".join(small_print)))
    return Message("\n".join(lines), attachment=_chart(lang, progress, preferences))


def _row(label: str, figures: str) -> str:
    return f"{label}: {figures}"


def _overall(lang: Language, progress: Progress) -> str:
    now, before = progress.now, progress.before
    # Translators: a label before a PR that covers both checker play and the cube.
    label = lang.say("All analysed play")
    if not now.grade:
        return _row(label, pr_label(lang, now))
    pr, matches = f"{now.pr:.1f}", min(progress.matches, RECENT)
    if matches == 1:
        lately = lang.say("PR **{pr}** in the last match", pr=pr)
    else:
        lately = lang.plural(
            "PR **{pr}** in the last {count} match",
            "PR **{pr}** in the last {count} matches",
            matches,
            pr=pr,
        )
    figures = [lately, lang.say(GRADES[now.grade])]
    if before.grade:
        # Translators: follows the PR in a player's last matches, and gives that in earlier ones.
        figures.append(lang.say("before those, {pr}", pr=f"{before.pr:.1f}"))
    return _row(label, " · ".join(figures))


def _costliest(lang: Language, progress: Progress) -> list[str]:
    """List the kinds of position in which the player's mistakes cost most, under a heading."""
    if (matches := min(progress.matches, STUDIED)) == 1:
        # Translators: a heading over the kinds of position in which mistakes cost most.
        heading = lang.say("Costliest in the last match")
    else:
        heading = lang.plural(
            "Costliest in the last {count} match", "Costliest in the last {count} matches", matches
        )
    lines = [f"### {heading}"]
    total = sum(losses.loss for losses in progress.kinds.values())
    for kind, losses in list(progress.kinds.items())[:_MOST_KINDS]:
        cost = lang.plural(
            "{share} of the cost, in {count} mistake",
            "{share} of the cost, in {count} mistakes",
            losses.decisions,
            share=f"{losses.loss / total:.0%}",
        )
        lines.append("- " + _row(lang.say(_KINDS[kind]), cost))
    return lines


def _chart(lang: Language, progress: Progress, preferences: Preferences) -> Attachment | None:
    """Chart each of the two PRs that has more than one point. With neither, there is no picture."""
    series, alt = {}, []
    if len(prs := over_time(progress.play)) > 1:
        series[lang.say("Checker play PR")] = prs
        alt.append(lang.say("Checker play PR went from {first} to {last}.", **_ends(prs)))
    if len(prs := over_time(progress.cube)) > 1:
        series[lang.say("Cube PR")] = prs
        alt.append(lang.say("Cube PR went from {first} to {last}.", **_ends(prs)))
    if not series:
        return None
    theme = board_attachment.look(preferences)["theme"]
    return attach("progress.png", partial(render_progress, lang, series, theme), " ".join(alt))


def _ends(prs: list[float]) -> dict[str, str]:
    return {"first": f"{prs[0]:.1f}", "last": f"{prs[-1]:.1f}"}
