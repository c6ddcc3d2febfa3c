"""What a report must say of what it left out, and of how its file was understood."""

from bot.chat import text
from bot.coach.report import Report
from bot.formats import Remark
from bot.language import Language

_REMARKS: dict[Remark, str] = {
    "galaxy_money": "Galaxy heads a money game as a match, so I judged this as a money game.",
    "cut_short": "The file stops before the match ends, and so does this report.",
}


def notes(lang: Language, report: Report, most_illegal: int) -> list[str]:
    lines = [_REMARKS[remark] for remark in report.remarks]
    if report.unrecorded:
        lines.append(
            f"I left out {text.count(report.unrecorded, 'turn')} that the file does not record in"
            " full, from the PR, the luck and the chart."
        )
    if report.withheld:
        lines.append(
            f"I left out {text.count(report.withheld, 'turn')} close to the board in a rated match"
            " of yours. For the whole report, send the file again once that match has moved on."
        )
    lines += [
        f"Game {game}, move {move}: an illegal play stood, and counts in no PR."
        for game, move in report.illegal[:most_illegal]
    ]
    if (more := len(report.illegal) - most_illegal) > 0:
        lines.append(f"I also left out {text.count(more, 'more illegal play')}.")
    if not report.players[0].performance:
        lines.append("This report is from an earlier release, which kept only the worst mistakes.")
    return lines
