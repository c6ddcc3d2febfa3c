"""A tournament's pictures, a page at a time: its bracket, or its table and this round's matches."""

from functools import partial
from typing import NamedTuple

from bot.chat.message import Attachment, attach
from bot.chat.tournaments import phrases
from bot.language import Language
from bot.model.crosstable import Crosstable, Format, Outcome, Pairing, Seed
from bot.model.tournament import Status, Tournament
from bot.render.bracket import Bracket, Meeting, Round, Slot, describe_bracket, render_bracket
from bot.render.score_table import (
    Column,
    Row,
    ScoreTable,
    describe_score_table,
    render_score_table,
)
from bot.render.tournament_page import MOST_ROWS
from bot.tournaments import pairing, ranking
from bot.tournaments.ranking import Criterion

_MATCHES = MOST_ROWS // 2  # on a page
_ROUNDS = _MATCHES.bit_length()  # that lead from one page's players to one winner
_HEADINGS = {"Final": "F", "Semi-final": "SF", "Quarter-final": "QF"}


class Page(NamedTuple):
    content: Bracket | ScoreTable
    seeds: list[Seed]  # of the players on it
    current: bool  # whether it is the one to open at


def pages(lang: Language, tournament: Tournament) -> list[Page]:
    crosstable = tournament.crosstable
    if crosstable.format is Format.KNOCKOUT:
        return _bracket_pages(lang, tournament)
    return _table_pages(lang, tournament) + (
        _match_pages(lang, tournament) if tournament.is_open else []
    )


def page_attachment(lang: Language, page: Page, theme: str) -> Attachment:
    if isinstance(content := page.content, Bracket):
        draw, words = partial(render_bracket, lang, content, theme), describe_bracket(lang, content)
    else:
        draw, words = (
            partial(render_score_table, lang, content, theme),
            describe_score_table(lang, content),
        )
    return attach("tournament.png", draw, words)


def _bracket_pages(lang: Language, tournament: Tournament) -> list[Page]:
    """The last sixteen have a page, and in a larger bracket so has each part that leads to them."""
    total = pairing.rounds(tournament.crosstable)
    early = max(total - _ROUNDS, 0)
    parts = 2**early if early else 0
    return [
        *(
            _bracket_page(
                lang, tournament, range(1, early + 1), part, f"Part {part + 1} of {parts}"
            )
            for part in range(parts)
        ),
        _bracket_page(
            lang, tournament, range(early + 1, total + 1), 0, "The last 16" if early else ""
        ),
    ]


def _bracket_page(
    lang: Language, tournament: Tournament, numbers: range, part: int, label: str
) -> Page:
    crosstable, total = tournament.crosstable, pairing.rounds(tournament.crosstable)
    made = {each.key: each for each in crosstable.pairings}
    width, still_in = min(_MATCHES, 2 ** (total - numbers[0])), pairing.contenders(crosstable)
    slots, seeds = [], []
    for row in range(2 * width * part, 2 * width * (part + 1)):
        if numbers[0] == 1:
            seed, empty = made[1, row // 2].players[row % 2], "Bye"
        else:
            before = made.get((numbers[0] - 1, row))
            seed = before.winner if before else None
            empty = "Nobody" if before and before.outcome else "To be decided"
        slots.append(Slot(empty) if seed is None else _slot(tournament, seed, seed not in still_in))
        seeds += [] if seed is None else [seed]
    rounds = []
    for depth, number in enumerate(numbers):
        places = range((width >> depth) * part, (width >> depth) * (part + 1))
        rounds.append(
            _round(lang, tournament, number, [made.get((number, slot)) for slot in places])
        )
    final = numbers[-1] == total
    bracket = Bracket(tournament.name, _subtitle(lang, tournament, label), slots, rounds, final)
    return Page(bracket, seeds, final or any(each.open for r in rounds for each in r.meetings))


def _match_pages(lang: Language, tournament: Tournament) -> list[Page]:
    crosstable, number = tournament.crosstable, tournament.crosstable.round
    latest = [each for each in crosstable.pairings if each.round == number]
    latest.sort(key=lambda each: each.outcome is Outcome.BYE)
    made = []
    for first in range(0, len(latest), _MATCHES):
        shown = latest[first : first + _MATCHES]
        slots = [
            Slot("Bye") if seed is None else _slot(tournament, seed, seed in crosstable.gone)
            for each in shown
            for seed in each.players
        ]
        rounds = [_round(lang, tournament, number, list(shown))]
        bracket = Bracket(tournament.name, _subtitle(lang, tournament, "Matches"), slots, rounds)
        made.append(Page(bracket, [seed for each in shown for seed in each.seeds], True))
    return made


def _table_pages(lang: Language, tournament: Tournament) -> list[Page]:
    crosstable, places = tournament.crosstable, ranking.places(tournament.crosstable)
    rows = [
        Row(
            None if seed in crosstable.gone else number,
            tournament.players[seed].name,
            [str(points), str(second), f"{margin:+}" if margin else "0", str(seed + 1)],
        )
        for number, place in enumerate(places, 1)
        for seed, (points, second, margin) in [(place.seed, place.figures)]
    ]
    columns = [
        column(lang, crosstable, c) for c in (*ranking.CRITERIA[crosstable.format], Criterion.SEED)
    ]
    subtitle, won = _subtitle(lang, tournament, "Standings"), tournament.champion is not None
    return [
        Page(
            ScoreTable(tournament.name, subtitle, columns, rows[first : first + MOST_ROWS], won),
            [place.seed for place in places[first : first + MOST_ROWS]],
            current=crosstable.round > 1 or not tournament.is_open,
        )
        for first in range(0, len(rows), MOST_ROWS)
    ]


def column(lang: Language, crosstable: Crosstable, criterion: Criterion) -> Column:
    byes = " or bye" if crosstable.format is Format.SWISS else ""
    return {
        Criterion.POINTS: Column("Pts", f"Points, one for each win{byes}"),
        Criterion.HEAD_TO_HEAD: Column("Tie", "Wins against players with the same points"),
        Criterion.OPPONENTS: Column("Opp", "Their opponents' points, added up"),
        Criterion.MARGIN: Column(
            "+/−", f"Score difference, up to {crosstable.widest_margin} in each match"
        ),
        Criterion.SEED: Column("Seed", "Rank by rating at the start"),
    }[criterion]


def _slot(tournament: Tournament, seed: Seed, out: bool) -> Slot:
    return Slot(tournament.players[seed].name, seed + 1, out)


def _round(
    lang: Language, tournament: Tournament, number: int, pairings: list[Pairing | None]
) -> Round:
    meetings = [
        Meeting(
            None if each.winner is None else each.players.index(each.winner),
            each.score,
            open=each.outcome is None and tournament.is_open,
        )
        if each
        else Meeting()
        for each in pairings
    ]
    name = phrases.round_name(lang, tournament.crosstable, number)
    return Round(name, _HEADINGS.get(name, f"R{number}"), meetings)


def _subtitle(lang: Language, tournament: Tournament, label: str) -> str:
    crosstable = tournament.crosstable
    playing = min((each.round for each in crosstable.undecided), default=crosstable.round)
    ended = {Status.FINISHED: "Finished", Status.CALLED_OFF: "Called off"}
    stage = ended.get(tournament.status) or phrases.round_name(lang, crosstable, playing)
    return " · ".join(filter(None, [phrases.FORMATS[crosstable.format], stage, label]))
