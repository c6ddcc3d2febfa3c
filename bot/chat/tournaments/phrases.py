"""Words that several of a tournament's messages use."""

from bot.chat import text
from bot.language import Language
from bot.model.tournament import Crosstable, Format, Key, Outcome, Seed, Tournament
from bot.tournaments import pairing, ranking

LONGEST_NAME = 50


def title(tournament: Tournament) -> str:
    return f"**{text.plain(tournament.name, LONGEST_NAME)}**"


def name(lang: Language, tournament: Tournament, seed: int) -> str:
    return text.bold(text.name(lang, tournament.players[seed]))


def format_name(lang: Language, format: Format) -> str:
    match format:
        case Format.KNOCKOUT:
            return lang.say("Knockout")
        case Format.ROUND_ROBIN:
            return lang.say("Round robin")
        case Format.SWISS:
            # Translators: the system of pairing a tournament.
            return lang.say("Swiss")


def round_name(lang: Language, crosstable: Crosstable, number: int) -> str:
    total = pairing.rounds(crosstable)
    last = [lang.say("Final"), lang.say("Semi-final"), lang.say("Quarter-final")]
    if crosstable.format is Format.KNOCKOUT and total - number < len(last):
        return last[total - number]
    return lang.say("Round {number} of {total}", number=number, total=total)


def round_initials(lang: Language, crosstable: Crosstable, number: int) -> str:
    """A round's name in two or three letters, to head its column in a bracket."""
    total = pairing.rounds(crosstable)
    # Translators: short for Final, Semi-final and Quarter-final, in at most three letters.
    last = [lang.say("F"), lang.say("SF"), lang.say("QF")]
    if crosstable.format is Format.KNOCKOUT and total - number < len(last):
        return last[total - number]
    # Translators: short for Round 1, in at most three characters.
    return lang.say("R{number}", number=number)


def heading(lang: Language, tournament: Tournament, key: Key) -> str:
    return f"{title(tournament)} · {round_name(lang, tournament.crosstable, key[0])}"


def result(lang: Language, tournament: Tournament, key: Key) -> str:
    """Say in one sentence how a pairing of two players stands."""
    paired = tournament.crosstable.pairing(key)
    side = int(paired.winner == paired.players[1])
    first, second = (name(lang, tournament, paired.seeds[seat]) for seat in (side, 1 - side))
    if paired.outcome is None and tournament.is_open:
        return lang.say("{first} plays {second}.", first=first, second=second)
    if paired.outcome is None:
        return lang.say("{first} was to play {second}.", first=first, second=second)
    if paired.winner is None:
        return lang.say(
            "Neither {first} nor {second} tapped Ready in time, so both lose, unrated.",
            first=first,
            second=second,
        )
    names = {"winner": first, "loser": second}
    if paired.score:
        score = f"{paired.score[side]}-{paired.score[1 - side]}"
        return lang.say("{winner} beat {loser}, {score}.", score=score, **names)
    match paired.outcome:
        case Outcome.WALKOVER:
            return lang.say("{winner} wins, because {loser} is out of the tournament.", **names)
        case Outcome.NO_SHOW:
            return lang.say(
                "{winner} wins, unrated, because {loser} did not tap Ready in time.", **names
            )
        case Outcome.DEADLINE:
            return lang.say("{winner} wins at the deadline, against {loser}.", **names)
        case _:
            return lang.say("{winner} is awarded the match against {loser}, unrated.", **names)


def what_follows(lang: Language, tournament: Tournament, seed: Seed) -> str:
    """Say where a player who is still in stands, and whom they play next."""
    crosstable, who = tournament.crosstable, name(lang, tournament, seed)
    if seed == tournament.champion:
        return lang.say("{name} has won {tournament}.", name=who, tournament=title(tournament))
    if crosstable.format is Format.KNOCKOUT:
        return _through(lang, tournament, seed)
    points = lang.plural(
        "{name} has {count} point in {tournament}.",
        "{name} has {count} points in {tournament}.",
        ranking.points_of(crosstable)[seed],
        name=who,
        tournament=title(tournament),
    )
    if appointment := tournament.appointment_of(seed):
        then = lang.say(
            "Next is {round}, against {opponent}.",
            round=round_name(lang, crosstable, appointment.key[0]),
            opponent=name(lang, tournament, appointment.opponent_of(seed)),
        )
    elif tournament.is_open and crosstable.round < pairing.rounds(crosstable):
        then = lang.say("I will open the next round when this one's last match ends.")
    else:
        then = lang.say("There are no more rounds.")
    return f"{points} {then}"


def _through(lang: Language, tournament: Tournament, seed: Seed) -> str:
    crosstable = tournament.crosstable
    won = max(each.key for each in crosstable.pairings if each.winner == seed)
    facts = {
        "name": name(lang, tournament, seed),
        "round": round_name(lang, crosstable, won[0] + 1),
    }
    beside = won[0], won[1] ^ 1  # the pairing whose winner they meet
    # Translators: in these, {round} is a round's name, such as "Final" or "Round 2 of 5".
    if appointment := tournament.appointment_of(seed):
        opponent = name(lang, tournament, appointment.opponent_of(seed))
        return lang.say(
            "{name} is through. {round}: against {opponent}.", opponent=opponent, **facts
        )
    if not crosstable.has(beside):
        return lang.say("{name} is through. {round}: the opponent is not yet known.", **facts)
    first, second = (name(lang, tournament, each) for each in crosstable.pairing(beside).seeds)
    return lang.say(
        "{name} is through. {round}: against {first} or {second}, whoever wins.",
        first=first,
        second=second,
        **facts,
    )
