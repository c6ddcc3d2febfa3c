"""Words that several of a tournament's messages use."""

from bot.chat import text
from bot.language import Language
from bot.model.tournament import Crosstable, Format, Key, Outcome, Tournament
from bot.tournaments import pairing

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
