"""The message that stays current from sign-up to the end, and a player's own view of it."""

from functools import partial

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import BLUE, GREEN, button, pager
from bot.chat.message import Message
from bot.chat.messages.matches.challenge_message import describe, seal
from bot.chat.tournaments import phrases
from bot.chat.tournaments.invitations import ready_button
from bot.chat.tournaments.pages import page_attachment, pages
from bot.language import Language, translatable
from bot.model import Moment, Venue
from bot.model.tournament import Format, Seed, Status, Tournament, unix_time
from bot.render import DEFAULT_THEME
from bot.tournaments import pairing, times

_MOST_NAMED = 16
_HOW_IT_GOES = {
    Format.KNOCKOUT: translatable("Lose once and you are out."),
    Format.ROUND_ROBIN: translatable("Everyone plays everyone once, and the most wins takes it."),
    Format.SWISS: translatable(
        "Nobody is knocked out: each round pairs players with equal points."
    ),
}


class JoinTournament(Address, frozen=True, tag="JoinTournament"):
    tournament_id: int


class LeaveTournament(Address, frozen=True, tag="LeaveTournament"):
    tournament_id: int
    warned: bool = False


class StartTournament(Address, frozen=True, tag="StartTournament"):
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
    """Show the sign-up or, once play has begun, a page of the bracket or table."""
    crosstable = tournament.crosstable
    heading = lang.say(
        "{tournament}, a tournament organised by {name}",
        tournament=phrases.title(tournament),
        name=text.bold(text.name(lang, tournament.organiser)),
    )
    terms = [
        phrases.format_name(lang, crosstable.format),
        describe(lang, tournament.terms),
        lang.say("{duration} to tap Ready", duration=lang.duration(tournament.ready_time)),
    ]
    lines = [f"🏆 {heading}", " · ".join(terms)]
    if tournament.status is Status.SIGN_UP:
        # Translators: the buttons that enter a tournament, leave it, and start it.
        join, leave, start = lang.say("Join"), lang.say("Leave"), lang.say("Start")
        controls = [
            button(join, JoinTournament(tournament.id), GREEN),
            button(leave, LeaveTournament(tournament.id)),
            button(start, StartTournament(tournament.id), BLUE),
        ]
        return Message("\n".join(lines + _sign_up(lang, tournament, now)), [controls])
    lines.append(_state(lang, tournament, now))
    if not crosstable.pairings:
        return Message("\n".join(lines))

    made = pages(lang, tournament)
    if page is None:
        page = next(number for number, each in enumerate(made) if each.current)
    page = min(page, len(made) - 1)  # a Swiss has fewer pages when players have gone
    if len(made) > 1:
        lines.append(text.small(lang.say("Page {page} of {pages}", page=page + 1, pages=len(made))))
    mine = button(lang.say("My match"), MyMatch(tournament.id), BLUE)
    turning = pager(lang, partial(TournamentPage, tournament.id), page, page + 1 < len(made))
    row = [mine, *turning] if tournament.is_open else turning
    return Message("\n".join(lines), [row], page_attachment(lang, made[page], theme))


def replaced_overview(lang: Language, tournament: Tournament) -> Message:
    title = phrases.title(tournament)
    return Message("🏆 " + lang.say("{tournament} is shown further down.", tournament=title))


def _sign_up(lang: Language, tournament: Tournament, now: Moment) -> list[str]:
    format = tournament.crosstable.format
    size = lang.say(
        "It takes {fewest} to {most} players.",
        fewest=pairing.FEWEST_PLAYERS,
        most=pairing.MOST_PLAYERS[format],
    )
    when = text.when(unix_time(tournament.sign_up_ends, now))
    if tournament.starts_itself:
        start = lang.say(
            "It starts by itself {when}, or sooner if the organiser taps Start.", when=when
        )
    else:
        start = lang.say("The organiser taps Start, or else it lapses {when}.", when=when)
    lines = [lang.say(_HOW_IT_GOES[format])]
    if tournament.terms.time.reserve:
        lines.append(
            lang.say(
                "With the reserve, you have about {duration} for an average turn.",
                duration=lang.duration(times.average_turn(tournament.terms)),
            )
        )
    return [*lines, _joined(lang, tournament), text.small(f"{size} {start}")]


def _joined(lang: Language, tournament: Tournament) -> str:
    if not (joined := tournament.players):
        return lang.say("Nobody has joined yet.")
    names = lang.series(text.plain(player.name, 32) for player in joined[-_MOST_NAMED:])
    if len(joined) > _MOST_NAMED:
        return lang.plural(
            "**{count} player** so far: {names} and {others} more",
            "**{count} players** so far: {names} and {others} more",
            len(joined),
            names=names,
            others=len(joined) - _MOST_NAMED,
        )
    return lang.plural(
        "**{count} player** so far: {names}",
        "**{count} players** so far: {names}",
        len(joined),
        names=names,
    )


def _state(lang: Language, tournament: Tournament, now: Moment) -> str:
    if tournament.status is Status.CALLED_OFF:
        return lang.say("**It was called off.**")
    if tournament.champion is not None:
        name = phrases.name(lang, tournament, tournament.champion)
        return lang.say("{name} is the champion.", name=name)
    if tournament.status is Status.FINISHED:
        return lang.say("It ended with no champion, because no player was left.")
    appointments = tournament.appointments
    words = lang.plural("{count} match is open.", "{count} matches are open.", len(appointments))
    deadlines = [a.deadline for a in appointments if a.deadline is not None and not a.match_id]
    if not deadlines:
        return words
    when = text.when(unix_time(min(deadlines), now))
    return f"{words} " + lang.say("The next deadline is {when}.", when=when)


def my_match_message(
    lang: Language,
    tournament: Tournament,
    seed: Seed,
    playing_in: Venue | None,
    now: Moment,
    theme: str,
) -> Message:
    """Say what a player has to do, over the last page that they are on.

    `playing_in` is where their match is, if it has begun.
    """
    lines, rows = [], []
    if appointment := tournament.appointment_of(seed):
        seat = appointment.players.index(seed)
        name = phrases.name(lang, tournament, appointment.players[1 - seat])
        lines.append(phrases.heading(lang, tournament, appointment.key))
        if playing_in:
            where = text.channel(playing_in.channel_id)
            lines.append(lang.say("You play {name} in {channel}.", name=name, channel=where))
        elif appointment.thread and appointment.deadline is not None:
            where = text.channel(appointment.thread.channel_id)
            due = text.when(unix_time(appointment.deadline, now))
            sentences = [
                lang.say("You play {name} in {channel}.", name=name, channel=where),
                lang.say("The deadline is {when}.", when=due),
            ]
            waiting = lang.say("You are ready, and {name} is not yet.", name=name)
            to_do = waiting if appointment.ready == seat else lang.say("Tap **Ready** to play.")
            lines += [" ".join(sentences), to_do, seal(lang, appointment.secret)]
            rows.append([ready_button(lang, tournament, appointment)])
        else:
            lines.append(
                lang.say(
                    "You play {name}. I will ping you as soon as your thread is open.", name=name
                )
            )
    elif tournament.is_open and seed in pairing.contenders(tournament.crosstable):
        lines.append(phrases.what_follows(lang, tournament, seed))
    else:
        title = phrases.title(tournament)
        lines.append(lang.say("You have no more matches in {tournament}.", tournament=title))
    own = [page for page in pages(lang, tournament) if seed in page.seeds]
    shown = own[-1 if tournament.crosstable.format is Format.KNOCKOUT else 0]
    return Message("\n".join(lines), rows, page_attachment(lang, shown, theme))
