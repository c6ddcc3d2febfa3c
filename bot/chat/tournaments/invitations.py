"""A match before it begins: its line in the channel, its thread's name, and the Ready button."""

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import GREEN, Control, button
from bot.chat.message import Message
from bot.chat.messages.matches.challenge_message import describe, seal
from bot.chat.tournaments import phrases
from bot.language import Language, translatable
from bot.matches import clock
from bot.model import Moment
from bot.model.post import Occasion
from bot.model.tournament import Appointment, Key, Status, Tournament, unix_time
from bot.rules.dice import secret_hash

_CALLS: dict[Occasion, str] = {
    # Translators: in these, {players} is the mention of one player or of both.
    "paired": translatable("{players}, your match is open."),
    "reminder": translatable("{players}, your match's deadline is near."),
    "downtime": translatable(
        "{players}, I was away for part of this round, so you have more time."
    ),
    "extended": translatable("{players}, your deadline has been extended."),
    "lapsed": translatable(
        "{players}, turns are short here, so you must both be ready at the same time."
    ),
    "shut_out": translatable(
        "{players}, one of you may have been shut out of this thread, so you have more time."
    ),
    "restored": translatable(
        "{players}, my records were restored from a backup, so your match is still to be played."
    ),
    "replay": translatable("{players}, that match had no result, so it is to be played again."),
}


class Ready(Address, frozen=True, tag="Ready"):
    tournament_id: int
    key: Key
    seal: str  # its start: nobody agrees to dice whose seal they were not shown


def ready_button(lang: Language, tournament: Tournament, appointment: Appointment) -> Control:
    shown = secret_hash(appointment.secret)[:8]
    # Translators: a button, which a player taps when they are ready to begin their match.
    return button(lang.say("Ready"), Ready(tournament.id, appointment.key, shown), GREEN)


def header_message(lang: Language, tournament: Tournament, key: Key) -> Message:
    """Word a pairing's line in the tournament's channel, which later gives its result."""
    if not tournament.crosstable.has(key):
        return _undone(lang)
    heading = text.small(phrases.heading(lang, tournament, key))
    return Message(f"{phrases.result(lang, tournament, key)}\n{heading}")


def thread_name(lang: Language, tournament: Tournament, appointment: Appointment) -> str:
    players = tournament.players_of(appointment)
    first, second = (text.one_line(text.name(lang, player), 20) for player in players)
    pair = lang.say("{first} vs {second}", first=first, second=second)
    return f"{pair} · {phrases.round_name(lang, tournament.crosstable, appointment.key[0])}"


def invitation_message(
    lang: Language,
    tournament: Tournament,
    appointment: Appointment,
    now: Moment,
    occasion: Occasion | None,
) -> Message:
    """Ask the players to tap Ready, or say that both have. With no `occasion` it is an edit."""
    players, terms, ready = tournament.players_of(appointment), tournament.terms, appointment.ready
    names = [phrases.name(lang, tournament, seed) for seed in appointment.players]
    about = [phrases.heading(lang, tournament, appointment.key), describe(lang, terms)]
    on_time = lang.say("A player who runs out of time loses at once.")
    sealed = seal(lang, appointment.secret)
    if appointment.match_id:
        begun = lang.say("{first} and {second} are both ready.", first=names[0], second=names[1])
        return Message("\n".join([begun, *about, on_time, sealed]))

    called = [player for seat, player in enumerate(players) if seat != ready]
    whom = lang.all_of(text.mention(lang, player) for player in called)
    if window := clock.ready_window(terms.time):
        asked = lang.say(
            "It begins when you have both tapped **Ready**, within {duration} of each other.",
            duration=lang.duration(window),
        )
    else:
        asked = lang.say("It begins when you have both tapped **Ready**.")
    deadline = appointment.deadline or now.uptime + (appointment.left or tournament.ready_time)
    due = lang.say("The deadline is {when}.", when=text.when(unix_time(deadline, now)))
    lines = [lang.say(_CALLS[occasion or "paired"], players=whom), *about, f"{asked} {due}"]
    if ready is not None:
        since = text.when(unix_time(appointment.ready_at, now))
        lines.append("✅ " + lang.say("{name} tapped Ready {when}.", name=names[ready], when=since))
    no_show = lang.say("Whoever has not tapped Ready by the deadline loses, unrated.")
    then = lang.say("Once it has begun, a player who runs out of time loses at once.")
    pings = [player.user_id for player in called if player.user_id]
    return Message(
        "\n".join([*lines, text.small(f"{no_show} {then}"), sealed]),
        [[ready_button(lang, tournament, appointment)]],
        pings=pings if occasion not in (None, "extended") else (),
    )


def closed_invitation(lang: Language, tournament: Tournament, key: Key) -> Message:
    """Word an invitation whose button can no longer be used."""
    if tournament.appointment(key):
        return Message(text.small(lang.say("A newer message has taken the place of this one.")))
    if not tournament.crosstable.has(key):
        return _undone(lang)
    if tournament.status is Status.CALLED_OFF:
        title = phrases.title(tournament)
        return Message(lang.say("{tournament} was called off.", tournament=title))
    return Message(text.small(lang.say("This match has been decided.")))


def _undone(lang: Language) -> Message:
    return Message(text.small(lang.say("This pairing was undone, as an award was taken back.")))
