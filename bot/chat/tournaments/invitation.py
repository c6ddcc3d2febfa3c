"""A match before it begins: its line in the channel, its thread's name, and the Ready button."""

from functools import partial

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import GREEN, Control, button
from bot.chat.message import Message
from bot.chat.messages.matches.challenge_message import describe, seal
from bot.chat.tournaments import phrases
from bot.language import Language
from bot.model import DAY, Moment
from bot.model.crosstable import Key
from bot.model.tournament import Appointment, Occasion, Status, Tournament, unix_time
from bot.rules.dice import secret_hash

OCCASIONS: dict[Occasion, str] = {
    "paired": "your match is open.",
    "reminder": "your match's deadline is near.",
    "downtime": "I was away for part of this round, so you have more time.",
    "extended": "your deadline has been extended.",
    "lapsed": "turns are short here, so you must both be ready at the same time.",
    "replay": "that match had no result, so it is to be played again.",
}
DEADLINE_RULE = (
    "If the match is unfinished by then, whoever has kept the other waiting longer loses."
)


class Ready(Address, frozen=True, tag="Ready"):
    tournament_id: int
    key: Key
    seal: str  # its start: nobody agrees to dice whose seal they were not shown


def ready_button(lang: Language, tournament: Tournament, appointment: Appointment) -> Control:
    shown = secret_hash(appointment.secret)[:8]
    return button("Ready", Ready(tournament.id, appointment.key, shown), GREEN)


def header_message(lang: Language, tournament: Tournament, key: Key) -> Message:
    return Message(
        f"{phrases.result(lang, tournament, key)}\n-# {phrases.heading(lang, tournament, key)}"
    )


def thread_name(lang: Language, tournament: Tournament, appointment: Appointment) -> str:
    names = (text.one_line(player.name, 20) for player in tournament.players_of(appointment))
    return f"{' vs '.join(names)} · {phrases.round_name(lang, tournament.crosstable, appointment.key[0])}"


def invitation_message(
    lang: Language, tournament: Tournament, appointment: Appointment, now: Moment
) -> Message:
    players, terms, ready = tournament.players_of(appointment), tournament.terms, appointment.ready
    about = [phrases.heading(lang, tournament, appointment.key), describe(lang, terms)]
    deadline = appointment.deadline or now.uptime + tournament.round_time
    due = f"The deadline is {text.when(unix_time(deadline, now))}."
    if appointment.match_id:
        first, second = (text.bold(player.name) for player in players)
        lines = [f"{first} and {second} are both ready.", *about, f"{due} {DEADLINE_RULE}"]
        return Message("\n".join([*lines, seal(lang, appointment.secret)]))

    called = [player for seat, player in enumerate(players) if seat != ready]
    whom = " and ".join(map(partial(text.mention, lang), called))
    asked = "It begins when you have both tapped **Ready**"
    if terms.pace < DAY:
        asked += f", within {phrases.duration(lang, terms.pace)} of each other"
    lines = [f"{whom}, {OCCASIONS[appointment.invite or 'paired']}", *about, f"{asked}. {due}"]
    if ready is not None:
        since = text.when(unix_time(appointment.ready_at, now))
        lines.append(f"✅ {text.bold(players[ready].name)} tapped Ready {since}.")
    lines.append(
        text.small(f"Whoever has not tapped Ready by the deadline loses, unrated. {DEADLINE_RULE}")
    )
    pings = [player.user_id for player in called if player.user_id]
    return Message(
        "\n".join([*lines, seal(lang, appointment.secret)]),
        [[ready_button(lang, tournament, appointment)]],
        pings=pings if appointment.invite not in (None, "extended") else (),
    )


def earlier_invitation(
    lang: Language, tournament: Tournament, key: Key, message_id: int, now: Moment
) -> Message:
    """What an invitation that was posted before should say now."""
    appointment = tournament.appointment(key)
    if appointment and appointment.invitation_id == message_id:
        return invitation_message(lang, tournament, appointment, now)
    if appointment:
        return Message(text.small("A newer message has taken the place of this one."))
    if tournament.status is Status.CALLED_OFF:
        return Message(f"{phrases.title(tournament)} was called off.")
    return Message(text.small("This match has been decided."))
