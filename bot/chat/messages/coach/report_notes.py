"""A report's notes on what it left out, and on how its file was understood."""

from bot.coach.report import Report
from bot.formats import Remark
from bot.language import Language, translatable

_REMARKS: dict[Remark, str] = {
    # Translators: Backgammon Galaxy is a website, whose files call a money game a match.
    "galaxy_money": translatable(
        "Galaxy heads a money game as a match, so I judged this as a money game."
    ),
    "cut_short": translatable("The file stops before the match ends, and so does this report."),
}


def notes(lang: Language, report: Report, most_illegal: int) -> list[str]:
    """Write a line for each note. Illegal plays beyond `most_illegal` are only counted."""
    lines = [lang.say(_REMARKS[remark]) for remark in report.remarks]
    if report.unrecorded:
        lines.append(
            lang.plural(
                "I left out {count} turn that the file does not record in full, from the PR, the"
                " luck and the chart.",
                "I left out {count} turns that the file does not record in full, from the PR, the"
                " luck and the chart.",
                report.unrecorded,
            )
        )
    if report.withheld:
        lines.append(
            lang.plural(
                "I left out {count} turn close to a rated match of yours or to today's puzzle. For"
                " the whole report, send the file again after that match or puzzle.",
                "I left out {count} turns close to a rated match of yours or to today's puzzle. For"
                " the whole report, send the file again after that match or puzzle.",
                report.withheld,
            )
        )
    lines += [
        lang.say(
            "Game {game}, move {move}: an illegal play stood, and counts in no PR.",
            game=game,
            move=move,
        )
        for game, move in report.illegal[:most_illegal]
    ]
    if (more := len(report.illegal) - most_illegal) > 0:
        lines.append(
            lang.plural(
                "I also left out {count} more illegal play.",
                "I also left out {count} more illegal plays.",
                more,
            )
        )
    if not report.lists_every_mistake:
        lines.append(
            lang.say("This report is from an earlier release, which kept only the worst mistakes.")
        )
    return lines
