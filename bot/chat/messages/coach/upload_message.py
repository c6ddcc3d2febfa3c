"""The wait for a report, and the list of reports on a player's uploads."""

from datetime import UTC, datetime

from babel.dates import format_date
from discord import SelectOption

from bot.chat import text
from bot.chat.controls import menu
from bot.chat.message import Message
from bot.chat.messages.coach.report_message import ReportSummary
from bot.language import Language, translatable
from bot.store.report_rows import Upload

LATE_UPLOAD = translatable(
    "This is taking longer than Discord lets me answer here. I am still at it, and will send you"
    " the report in a direct message. `/analyse` with no file will list it too."
)
LATE_MATCH = translatable(
    "This is taking longer than Discord lets me answer here. I am still at it, so press **Report**"
    " again in a while."
)


def waiting_message(lang: Language, done: int, total: int) -> Message:
    """Show how far an analysis has got, in words that stay true if a crash leaves them there."""
    filled = 10 * done // total
    turns = lang.plural("{done} of {count} turn", "{done} of {count} turns", total, done=done)
    progress = " ".join([lang.say("Analysing…"), "▰" * filled + "▱" * (10 - filled), turns])
    if_stuck = lang.say("If this stands still for a few minutes, ask me again.")
    return Message(f"{progress}\n{text.small(if_stuck)}")


def lost_upload_message(lang: Language, sent_at: float) -> Message:
    """Tell a player that the report on their file will not come."""
    return Message(
        # Translators: {when} reads like "5 minutes ago".
        lang.say(
            "I had to stop analysing the file that you sent {when}. For its report, give it to"
            " `/analyse` again.",
            when=text.when(sent_at),
        )
    )


def uploads_message(lang: Language, uploads: list[Upload]) -> Message:
    """Answer an `/analyse` that has no file, with a menu of the player's earlier uploads."""
    how = lang.say(
        "For a report on a match from another site or program, give `/analyse` its file."
    )
    if not uploads:
        # Translators: "ones" are reports on uploaded files.
        return Message(f"{how} " + lang.say("I hold no earlier ones of yours."))
    options = [_option(lang, upload) for upload in uploads]
    return Message(how, [[menu(lang.say("Open an earlier report"), ReportSummary(0), options)]])


def _option(lang: Language, upload: Upload) -> SelectOption:
    first, second = map(text.one_line, upload.names)
    day = datetime.fromtimestamp(upload.uploaded_at, UTC).date()
    return SelectOption(
        # Translators: the two players of a match; "v" is short for versus.
        label=lang.say("{first} v {second}", first=first, second=second),
        value=str(upload.id),
        description=lang.say("Sent on {date}", date=format_date(day, "y-MM-dd", lang.locale)),
    )
