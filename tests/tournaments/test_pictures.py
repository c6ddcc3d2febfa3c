"""Brackets, tables and the champion, as pictures and as alt text."""

from itertools import product
from random import Random

import pytest

from bot.chat.tournaments.pages import page_attachment, pages
from bot.language import ENGLISH
from bot.model import DAY, Player, Terms, Venue
from bot.model.tournament import Crosstable, Format, Status, Tournament
from bot.render import DEFAULT_THEME, THEMES
from bot.render.bracket import Bracket, Meeting, Round, Slot, render_bracket
from bot.render.champion import Champion, render_champion
from bot.render.score_table import Column, Row, ScoreTable, render_score_table
from bot.tournaments.pairing import next_pairings
from tests.render.pictures import changed, is_about, opened
from tests.tournaments.test_pairing import played_out, sizes

LONG = "Alexandria Montgomery-Fitzgerald"


def tournament(crosstable):
    players = [Player(seed + 1, f"{seed:03}{LONG[3:]}") for seed in range(crosstable.size)]
    about = 1, "Cup", Venue(1, 1), players[0], Terms(), DAY, 0, False
    return Tournament(*about, crosstable, Status.RUNNING, players)


@pytest.mark.parametrize("format", Format)
def test_at_any_size_every_player_is_on_a_page_and_alt_text_fits(format):
    for size in {*sizes(format)} & {3, 4, 5, 15, 16, 17, 32, 33, 64, 65, 127, 128}:
        begun = Crosstable(format, size, next_pairings(Crosstable(format, size)))
        for crosstable in (begun, played_out(format, size, Random(size), trouble=0.2)):
            made = pages(ENGLISH, tournament(crosstable))
            assert {seed for page in made for seed in page.seeds} == set(range(size))
            assert any(page.current for page in made)
            assert all(
                len(page_attachment(ENGLISH, page, "walnut").description) <= 1024 for page in made
            )


def bracket(name, meeting):
    slots = [Slot(name, 1), Slot("Bo", 4), Slot("Cy", 2), Slot("Di", 3)]
    rounds = [Round("Semi-final", "SF", [meeting, Meeting()]), Round("Final", "F", [Meeting()])]
    return opened(render_bracket(ENGLISH, Bracket("Cup", "Knockout", slots, rounds, final=True)))


def table(name):
    columns = [Column(heading, "Meaning") for heading in ("Pts", "Opp", "+/−", "Seed")]
    rows = [Row(1, name, ["7", "31", "+21", "128"])]
    return opened(render_score_table(ENGLISH, ScoreTable("Cup", "Swiss", columns, rows)))


def champion(name):
    return opened(render_champion(ENGLISH, Champion(name, "Cup", "Swiss")))


@pytest.mark.parametrize("draw", [lambda name: bracket(name, Meeting()), table, champion])
def test_a_name_of_32_characters_is_drawn_to_its_last_letter(draw):
    assert changed(draw(LONG), draw(LONG[:-1] + "k"))


def test_a_score_does_not_break_its_line_which_would_leave_a_minus_sign():
    plain, scored = (bracket("Ann", Meeting(0, score)) for score in (None, (3, 0)))
    accent = THEMES[DEFAULT_THEME].accent
    line = [
        at
        for at in product(range(500, plain.width), range(180, 460, 2))
        if is_about(plain.getpixel(at), accent)
    ]
    assert line
    assert changed(plain, scored)
    assert all(is_about(scored.getpixel(at), accent) for at in line)


def test_the_winners_line_is_the_one_in_the_accent_colour():
    def lit_rows(picture):
        column, accent = picture.width - 170, THEMES[DEFAULT_THEME].accent
        return [y for y in range(180, 460) if is_about(picture.getpixel((column, y)), accent)]

    upper, lower = (lit_rows(bracket("Ann", Meeting(winner))) for winner in (0, 1))
    assert max(upper) < min(lower)
    assert not lit_rows(bracket("Ann", Meeting(open=True)))
