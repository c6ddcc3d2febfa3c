"""Waiting for a report, and finding again one on a file."""

from datetime import UTC, datetime

from discord import SelectOption

from bot.chat import text
from bot.chat.controls import menu
from bot.chat.message import Message
from bot.chat.messages.coach.report_message import ReportSummary
from bot.language import Language
from bot.store.report_rows import Upload

LATE_UPLOAD = (
    "This is taking longer than Discord lets me answer here. I am still at it, and will send you"
    " the report in a direct message. `/analyse` with no file will list it too."
)
LATE_MATCH = (
    "This is taking longer than Discord lets me answer here. I am still at it, so press **Report**"
    " again in a while."
)


def waiting_message(lang: Language, done: int, total: int) -> Message:
    filled = 10 * done // total
    return Message(f"Analysing… {'▰' * filled}{'▱' * (10 - filled)} {done} of {total} turns")


def uploads_message(lang: Language, uploads: list[Upload]) -> Message:
    how = "For a report on a match from another site or program, give `/analyse` its file."
    if not uploads:
        return Message(f"{how} I hold no earlier ones of yours.")
    options = [
        SelectOption(
            label=" v ".join(map(text.one_line, upload.names)),
            value=str(upload.id),
            description=f"Sent on {datetime.fromtimestamp(upload.uploaded_at, UTC):%Y-%m-%d}",
        )
        for upload in uploads
    ]
    return Message(how, [[menu("Open an earlier report", ReportSummary(0), options)]])
