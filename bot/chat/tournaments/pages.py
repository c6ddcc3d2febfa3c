"""A tournament's pictures, a page at a time: its bracket, or its table and this round's matches."""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

from bot.chat import text
from bot.chat.message import Attachment, attach
from bot.chat.tournaments import phrases
from bot.language import Language
from bot.model.tournament import Crosstable, Format, Outcome, Pairing, Seed, Status, Tournament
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
    """Make a page for the last sixteen and, in a larger bracket, for each part that leads there."""
    total = pairing.rounds(tournament.crosstable)
    early = max(total - _ROUNDS, 0)
    parts = 2**early if early else 0
    return [
        *(
            _bracket_page(
                lang,
                tournament,
                range(1, early + 1),
                part,
                lang.say("Part {part} of {parts}", part=part + 1, parts=parts),
            )
            for part in range(parts)
        ),
        _bracket_page(
            lang,
            tournament,
            range(early + 1, total + 1),
            0,
            lang.say("The last 16") if early else "",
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
            seed, empty = made[1, row // 2].players[row % 2], _bye(lang)
        else:
            before = made.get((numbers[0] - 1, row))
            seed = before.winner if before else None
            empty = lang.say("Nobody") if before and before.outcome else lang.say("To be decided")
        slots.append(
            Slot(empty) if seed is None else _slot(lang, tournament, seed, seed not in still_in)
        )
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
            Slot(_bye(lang))
            if seed is None
            else _slot(lang, tournament, seed, seed in crosstable.gone)
            for each in shown
            for seed in each.players
        ]
        rounds = [_round(lang, tournament, number, list(shown))]
        bracket = Bracket(
            tournament.name, _subtitle(lang, tournament, lang.say("Matches")), slots, rounds
        )
        made.append(Page(bracket, [seed for each in shown for seed in each.seeds], True))
    return made


def _table_pages(lang: Language, tournament: Tournament) -> list[Page]:
    crosstable, places = tournament.crosstable, ranking.places(tournament.crosstable)
    places.sort(key=lambda place: place.seed != tournament.champion)  # whatever today's rules say
    # A phone has room for four columns, so the last tie-break takes the seed's if it is needed.
    *criteria, last = ranking.CRITERIA[crosstable.format]
    used = (ranking.what_separates(crosstable.format, *pair) for pair in pairwise(places))
    criteria.append(last if last in used else Criterion.SEED)
    rows = [
        Row(
            None if seed in crosstable.gone else number,
            text.name(lang, tournament.players[seed]),
            [
                *(str(points), str(second), f"{margin:+}" if margin else "0"),
                str(wins if last in criteria else seed + 1),
            ],
        )
        for number, place in enumerate(places, 1)
        for seed, (points, second, margin, wins) in [(place.seed, place.figures)]
    ]
    columns = [_column(lang, crosstable, criterion) for criterion in criteria]
    subtitle, won = (
        _subtitle(lang, tournament, lang.say("Standings")),
        tournament.champion is not None,
    )
    return [
        Page(
            ScoreTable(tournament.name, subtitle, columns, rows[first : first + MOST_ROWS], won),
            [place.seed for place in places[first : first + MOST_ROWS]],
            current=crosstable.round > 1 or not tournament.is_open,
        )
        for first in range(0, len(rows), MOST_ROWS)
    ]


def _column(lang: Language, crosstable: Crosstable, criterion: Criterion) -> Column:
    """A column of the table: its heading, of a few letters, and what that means."""
    match criterion:
        case Criterion.POINTS if crosstable.format is Format.SWISS:
            # Translators: heads a narrow column, and is short for Points.
            return Column(lang.say("Pts"), lang.say("Points, one for each win or bye"))
        case Criterion.POINTS:
            return Column(lang.say("Pts"), lang.say("Points, one for each win"))
        case Criterion.HEAD_TO_HEAD:
            # Translators: heads a narrow column, and is short for Tie-break.
            return Column(lang.say("Tie"), lang.say("Wins against players with the same points"))
        case Criterion.OPPONENTS:
            # Translators: heads a narrow column, and is short for Opponents.
            return Column(lang.say("Opp"), lang.say("Their opponents' points, added up"))
        case Criterion.MARGIN:
            most = crosstable.widest_margin
            meaning = lang.say(
                "Score difference: up to {most} a match, {most} if unplayed", most=most
            )
            return Column("+/−", meaning)
        case Criterion.STILL_LEVEL:
            # Translators: heads a narrow column, and is short for Head to head.
            return Column(lang.say("H2H"), lang.say("Wins against players who are still level"))
        case Criterion.SEED:
            return Column(lang.say("Seed"), lang.say("Rank by rating at the start"))


def _bye(lang: Language) -> str:
    # Translators: stands in for the opponent of a player who has none in a round.
    return lang.say("Bye")


def _slot(lang: Language, tournament: Tournament, seed: Seed, out: bool) -> Slot:
    return Slot(text.name(lang, tournament.players[seed]), seed + 1, out)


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
    return Round(name, phrases.round_initials(lang, tournament.crosstable, number), meetings)


def _subtitle(lang: Language, tournament: Tournament, label: str) -> str:
    crosstable = tournament.crosstable
    playing = min((each.round for each in crosstable.undecided), default=crosstable.round)
    ended = {Status.FINISHED: lang.say("Finished"), Status.CALLED_OFF: lang.say("Called off")}
    stage = ended.get(tournament.status) or phrases.round_name(lang, crosstable, playing)
    return " · ".join(filter(None, [phrases.format_name(lang, crosstable.format), stage, label]))
