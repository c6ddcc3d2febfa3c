"""What is asked before a withdrawal or a ruling. Each question names what its button will do."""

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import RED, button
from bot.chat.message import Message
from bot.chat.tournaments import phrases
from bot.chat.tournaments.overview import LeaveTournament
from bot.language import Language
from bot.model.tournament import Appointment, Seed, Tournament


class CallOffTournament(Address, frozen=True, tag="CallOffTournament"):
    tournament_id: int


class AwardMatch(Address, frozen=True, tag="AwardMatch"):
    tournament_id: int
    winner: Seed
    loser: Seed
    begun: bool


class RemovePlayer(Address, frozen=True, tag="RemovePlayer"):
    tournament_id: int
    user_id: int  # seeds are not settled until the start
    opponent: Seed | None  # in their open match


def withdraw_question(lang: Language, tournament: Tournament) -> Message:
    title = phrases.title(tournament)
    question = lang.say("Withdraw from {tournament}? You cannot come back.", tournament=title)
    if tournament.terms.rated:
        cost = lang.say("If your match has begun, this concedes it, as a rated loss.")
    else:
        cost = lang.say("If your match has begun, this concedes it.")
    yes = button(lang.say("Yes, withdraw"), LeaveTournament(tournament.id, True), RED)
    return Message(f"{question} {cost}", [[yes]])


def award_question(
    lang: Language, tournament: Tournament, appointment: Appointment, winner: Seed
) -> Message:
    loser = appointment.opponent_of(winner)
    lines = [
        phrases.heading(lang, tournament, appointment.key),
        lang.say(
            "Award {winner} the match against {loser}, unrated?",
            winner=phrases.name(lang, tournament, winner),
            loser=phrases.name(lang, tournament, loser),
        ),
    ]
    if begun := bool(appointment.match_id):
        lines.append(lang.say("They are playing it now. That game ends, and cannot be resumed."))
    to = AwardMatch(tournament.id, winner, loser, begun)
    return Message("\n".join(lines), [[button(lang.say("Yes, award it"), to, RED)]])


def remove_question(lang: Language, tournament: Tournament, seed: Seed) -> Message:
    player, appointment = tournament.players[seed], tournament.appointment_of(seed)
    assert player.user_id
    lines = [
        lang.say(
            "Remove {name} from {tournament}? They cannot come back.",
            name=text.bold(player.name),
            tournament=phrases.title(tournament),
        )
    ]
    if appointment:
        lines.append(
            lang.say(
                "They lose their match against {opponent} ({round}), unrated.",
                opponent=phrases.name(lang, tournament, appointment.opponent_of(seed)),
                round=phrases.round_name(lang, tournament.crosstable, appointment.key[0]),
            )
        )
    opponent = appointment.opponent_of(seed) if appointment else None
    to = RemovePlayer(tournament.id, player.user_id, opponent)
    return Message(" ".join(lines), [[button(lang.say("Yes, remove them"), to, RED)]])


def call_off_question(lang: Language, tournament: Tournament) -> Message:
    words = lang.say(
        "Call off {tournament}? It will have no champion, and this cannot be undone. Matches that"
        " have begun are played out.",
        tournament=phrases.title(tournament),
    )
    yes = button(lang.say("Yes, call it off"), CallOffTournament(tournament.id), RED)
    return Message(words, [[yes]])
