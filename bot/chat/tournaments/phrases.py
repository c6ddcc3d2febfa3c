"""Words that several of a tournament's messages use."""

from bot.chat import text
from bot.language import Language
from bot.model import DAY, HOUR, MINUTE
from bot.model.crosstable import Crosstable, Format, Key, Outcome
from bot.model.tournament import Tournament
from bot.tournaments import pairing

LONGEST_NAME = 50
FORMATS = {Format.KNOCKOUT: "Knockout", Format.ROUND_ROBIN: "Round robin", Format.SWISS: "Swiss"}

_LAST_ROUNDS = ["Final", "Semi-final", "Quarter-final"]
_UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}


def title(tournament: Tournament) -> str:
    return f"**{text.plain(tournament.name, LONGEST_NAME)}**"


def name(lang: Language, tournament: Tournament, seed: int) -> str:
    return text.bold(tournament.players[seed].name)


def round_name(lang: Language, crosstable: Crosstable, number: int) -> str:
    total = pairing.rounds(crosstable)
    if crosstable.format is Format.KNOCKOUT and total - number < len(_LAST_ROUNDS):
        return _LAST_ROUNDS[total - number]
    return f"Round {number} of {total}"


def heading(lang: Language, tournament: Tournament, key: Key) -> str:
    return f"{title(tournament)} · {round_name(lang, tournament.crosstable, key[0])}"


def duration(lang: Language, seconds: float) -> str:
    """In its two largest units."""
    left, parts = round(seconds), list[str]()
    for unit, size in _UNITS.items():
        number, left = divmod(left, size)
        if number or parts:
            parts.append(text.count(number, unit) if number else "")
    return " ".join(parts[:2]).strip() or "0 seconds"


def result(lang: Language, tournament: Tournament, key: Key) -> str:
    """A sentence on how a pairing of two players stands."""
    paired = tournament.crosstable.pairing(key)
    side = int(paired.winner == paired.players[1])
    first, second = (name(lang, tournament, paired.seeds[seat]) for seat in (side, 1 - side))
    if paired.outcome is None:
        return f"{first} {'plays' if tournament.is_open else 'was to play'} {second}."
    if paired.winner is None:
        return f"Neither {first} nor {second} tapped Ready in time, so both lose, unrated."
    if paired.score:
        return f"{first} beat {second}, {paired.score[side]}-{paired.score[1 - side]}."
    return {
        Outcome.WALKOVER: f"{first} wins, because {second} is out of the tournament.",
        Outcome.NO_SHOW: f"{first} wins, unrated, because {second} did not tap Ready in time.",
        Outcome.DEADLINE: f"{first} wins at the deadline, against {second}.",
        Outcome.AWARDED: f"{first} is awarded the match against {second}, unrated.",
    }[paired.outcome]
