"""The message that stays current from sign-up to the end, and a player's own view of it."""

from functools import partial

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import BLUE, GREEN, RED, button, pager
from bot.chat.message import Message
from bot.chat.messages.matches.challenge_message import describe, seal
from bot.chat.tournaments import phrases
from bot.chat.tournaments.invitation import ready_button
from bot.chat.tournaments.pages import page_attachment, pages
from bot.language import Language
from bot.model import Moment
from bot.model.crosstable import Format, Seed
from bot.model.tournament import Status, Tournament, unix_time
from bot.render import DEFAULT_THEME
from bot.tournaments import pairing

_MOST_NAMED = 16
_HOW_IT_GOES = {
    Format.KNOCKOUT: "Lose once and you are out.",
    Format.ROUND_ROBIN: "Everyone plays everyone once, and the most wins takes it.",
    Format.SWISS: "Nobody is knocked out: each round pairs players with equal points.",
}


class JoinTournament(Address, frozen=True, tag="JoinTournament"):
    tournament_id: int


class LeaveTournament(Address, frozen=True, tag="LeaveTournament"):
    tournament_id: int
    warned: bool = False


class StartTournament(Address, frozen=True, tag="StartTournament"):
    tournament_id: int


class CallOffTournament(Address, frozen=True, tag="CallOffTournament"):
    tournament_id: int


class MyMatch(Address, frozen=True, tag="MyMatch"):
    tournament_id: int


class TournamentPage(Address, frozen=True, tag="TournamentPage"):
    tournament_id: int
    page: int


def overview_message(
    lang: Language,
    tournament: Tournament,
    now: Moment,
    page: int | None = None,
    theme: str = DEFAULT_THEME,
) -> Message:
    crosstable, organiser = tournament.crosstable, text.bold(tournament.organiser.name)
    lines = [
        f"🏆 {phrases.title(tournament)}, a tournament organised by {organiser}",
        f"{phrases.FORMATS[crosstable.format]} · {describe(lang, tournament.terms)}"
        f" · {phrases.duration(lang, tournament.round_time)} a round",
    ]
    if tournament.status is Status.SIGN_UP:
        controls = [
            button("Join", JoinTournament(tournament.id), GREEN),
            button("Leave", LeaveTournament(tournament.id)),
            button("Start", StartTournament(tournament.id), BLUE),
        ]
        return Message("\n".join(lines + _sign_up(tournament, now)), [controls])
    lines.append(_state(lang, tournament, now))
    if not crosstable.pairings:
        return Message("\n".join(lines))

    made = pages(lang, tournament)
    if page is None:
        page = next(number for number, each in enumerate(made) if each.current)
    page = min(page, len(made) - 1)  # a Swiss has fewer pages when players have gone
    if len(made) > 1:
        lines.append(text.small(f"Page {page + 1} of {len(made)}"))
    mine = [button("My match", MyMatch(tournament.id), BLUE)] if tournament.is_open else []
    turning = pager(lang, partial(TournamentPage, tournament.id), page, page + 1 < len(made))
    return Message("\n".join(lines), [[*mine, *turning]], page_attachment(lang, made[page], theme))


def _sign_up(tournament: Tournament, now: Moment) -> list[str]:
    format, joined = tournament.crosstable.format, tournament.players
    names = ", ".join(text.plain(player.name, 32) for player in joined[-_MOST_NAMED:])
    others = f" and {len(joined) - _MOST_NAMED} more" if len(joined) > _MOST_NAMED else ""
    ends = text.when(unix_time(tournament.sign_up_ends, now))
    return [
        _HOW_IT_GOES[format],
        f"**{text.count(len(joined), 'player')}** so far: {names}{others}"
        if joined
        else "Nobody has joined yet.",
        text.small(
            f"It takes {pairing.FEWEST_PLAYERS} to {pairing.MOST_PLAYERS[format]} players."
            + (
                f" It starts by itself {ends}, or sooner if the organiser taps Start."
                if tournament.starts_itself
                else f" The organiser taps Start, or else it lapses {ends}."
            )
        ),
    ]


def _state(lang: Language, tournament: Tournament, now: Moment) -> str:
    if tournament.status is Status.CALLED_OFF:
        return "**It was called off.**"
    if tournament.champion is not None:
        return f"{phrases.name(lang, tournament, tournament.champion)} is the champion."
    if tournament.status is Status.FINISHED:
        return "It ended with no champion, because no player was left."
    words = f"{text.count(len(tournament.appointments), 'match is', 'matches are')} open."
    if deadlines := [a.deadline for a in tournament.appointments if a.deadline is not None]:
        words += f" The next deadline is {text.when(unix_time(min(deadlines), now))}."
    return words


def my_match_message(
    lang: Language, tournament: Tournament, seed: Seed, now: Moment, theme: str
) -> Message:
    """What this player has to do, with the last page that they are on."""
    appointment, lines, rows = tournament.appointment_of(seed), [], []
    if appointment:
        seat = appointment.players.index(seed)
        opponent = phrases.name(lang, tournament, appointment.players[1 - seat])
        lines.append(phrases.heading(lang, tournament, appointment.key))
        if appointment.venue and appointment.deadline is not None:
            due = text.when(unix_time(appointment.deadline, now))
            where = f"<#{appointment.venue.channel_id}>"
            lines.append(f"You play {opponent} in {where}. The deadline is {due}.")
            if not appointment.match_id:
                waiting = f"You are ready, and {opponent} is not yet."
                lines.append(waiting if appointment.ready == seat else "Tap **Ready** to play.")
                lines.append(seal(lang, appointment.secret))
                rows.append([ready_button(lang, tournament, appointment)])
        else:
            lines.append(f"You play {opponent}. I will ping you as soon as your thread is open.")
    elif tournament.is_open and seed in pairing.contenders(tournament.crosstable):
        lines.append("You have no match to play just now. I will ping you if you get another.")
    else:
        lines.append(f"You have no more matches in {phrases.title(tournament)}.")
    own = [page for page in pages(lang, tournament) if seed in page.seeds]
    shown = own[-1 if tournament.crosstable.format is Format.KNOCKOUT else 0]
    return Message("\n".join(lines), rows, page_attachment(lang, shown, theme))


def withdraw_question(lang: Language, tournament: Tournament) -> Message:
    words = (
        f"Withdraw from {phrases.title(tournament)}? You cannot come back."
        f" If your match has begun, this concedes it{', as a rated loss' * tournament.terms.rated}."
    )
    return Message(words, [[button("Yes, withdraw", LeaveTournament(tournament.id, True), RED)]])


def call_off_question(lang: Language, tournament: Tournament) -> Message:
    words = (
        f"Call off {phrases.title(tournament)}? It will have no champion, and this cannot be"
        " undone. Matches that have begun go on as ordinary ones."
    )
    return Message(words, [[button("Yes, call it off", CallOffTournament(tournament.id), RED)]])
