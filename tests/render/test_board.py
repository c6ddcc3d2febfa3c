from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, compress
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image

from bot.render import DEFAULT_THEME, THEMES, render_board
from bot.render.layout import BOTTOM, MIDDLE, RAIL, TOP, Layout
from bot.rules import (
    BAR,
    MAX_CUBE,
    OFF,
    START,
    Cube,
    Draft,
    Ending,
    Position,
    Result,
    Ruleset,
    Situation,
    Step,
    Turn,
    Win,
    legal_plays,
)
from tests.render.pictures import board, changed, contrast, is_about, opened
from tests.samples import random_dice, random_position

WALNUT = THEMES[DEFAULT_THEME]
WHITE_VIEW = Layout(0, home_left=False)


def between_bars(picture):
    """Without the player bars, whose pip counts would tell any two positions apart."""
    return picture.crop((0, TOP, picture.width, BOTTOM))


def random_drafts(count, seed):
    rng = Random(seed)
    for _ in range(count):
        position, dice = random_position(rng), rng.choice([random_dice(rng), (6, 6), (4, 4)])
        plays = legal_plays(position, dice)
        situation = Situation(position, rng.randrange(2), dice, score=(18, 23), length=25)
        yield situation, rng.choice(plays).steps if plays else ()


def colour_at(picture, spot):
    """0 for a light checker there, 1 for a dark one, and None for neither."""
    grey = picture.convert("L").crop((spot[0] - 12, spot[1] - 12, spot[0] + 12, spot[1] + 12))
    darkest, lightest = grey.getextrema()
    return 0 if darkest > 195 else 1 if lightest < 58 else None


@pytest.mark.parametrize("theme", THEMES)
def test_a_board_is_wide_and_small_however_busy(theme):
    names = ("Wolfgang Amadeus Mozart-Schmidt", "龘靐齉齾爩鱻麤龗灪籱癵驫鸝鸞麣")
    for situation, draft in random_drafts(60, seed=1):
        png = render_board(situation, draft=draft, names=names, theme=theme)
        assert png.startswith(b"\x89PNG")
        assert len(png) <= 80_000
    assert opened(png).width >= 1100


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("viewer", [0, 1])
@pytest.mark.parametrize("home_left", [False, True])
def test_the_position_reads_back_from_the_pixels_in_greyscale(theme, viewer, home_left):
    layout = Layout(viewer, home_left)
    for situation, _ in random_drafts(4, seed=2):
        picture = board(situation, viewer=viewer, theme=theme, home_left=home_left).convert("L")
        for seat in (0, 1):
            for point, checkers in list(enumerate(situation.seen_by(seat).mine))[1:BAR]:
                spots = [layout.spot(seat, point, height) for height in range(4)]
                assert sum(colour_at(picture, spot) == seat for spot in spots) == min(checkers, 4)


@pytest.mark.parametrize("point", [OFF, 1, 6, 12, 13, 20, BAR])
@pytest.mark.parametrize("seat", [0, 1])
def test_every_height_of_a_stack_looks_different(point, seat):
    x, looks = WHITE_VIEW.x(seat, point), set()
    for checkers in range(16):
        position = Position.of({point: checkers, 9: 15 - checkers}, {2: 1})
        picture = board(Situation(position, seat), viewer=0)
        looks.add(picture.crop((x - 30, TOP, x + 30, BOTTOM)).tobytes())
    assert len(looks) == 16


@pytest.mark.parametrize(("home_left", "side"), [(False, 1), (True, -1)])
@pytest.mark.parametrize("turn", [0, 1])
def test_the_player_to_act_has_their_home_at_the_bottom_corner(turn, home_left, side):
    before, after = (
        between_bars(board(Situation(Position.of(mine, {13: 2}), turn), home_left=home_left))
        for mine in ({1: 2, 2: 1}, {1: 1, 2: 2})
    )
    left, top, right, _ = changed(before, after)
    assert top > before.height * 3 / 4
    assert side * ((left + right) / 2 - before.width / 2) > before.width / 4


@pytest.mark.parametrize("theme", THEMES)
def test_checkers_points_and_numbers_stand_out_at_phone_size_without_hue(theme):
    full = board(Situation(), theme=theme)
    scale = 300 / full.width
    small = full.resize((300, round(full.height * scale)), Image.Resampling.LANCZOS)

    def at(x, y):
        return small.getpixel((int(x * scale), int(y * scale)))

    light, dark = (at(*WHITE_VIEW.spot(seat, 6, 1)) for seat in (0, 1))
    felt = at(WHITE_VIEW.x(0, 10), MIDDLE)
    assert contrast(light, dark) >= 9
    assert min(contrast(light, felt), contrast(dark, felt)) >= 2
    assert all(contrast(at(*WHITE_VIEW.spot(0, point, 0)), felt) >= 1.5 for point in (3, 4))
    for point in range(1, 13):
        x = WHITE_VIEW.x(0, point)
        number = [at(x + dx, BOTTOM + dy) for dx in range(-20, 20) for dy in range(8, RAIL - 8)]
        assert contrast(min(number, key=sum), max(number, key=sum)) >= 4.5


def test_all_that_matters_changes_the_picture():
    match = Situation(length=7)
    situations = [
        Situation(),
        match,
        replace(match, turn=1),
        replace(match, length=9),
        replace(match, score=(1, 0)),
        replace(match, score=(0, 1)),
        replace(match, score=(6, 0)),
        replace(match, score=(6, 0), crawford=True),
        replace(match, doubled=True),
        replace(match, doubled=True, cube=Cube(2, 0)),
        replace(match, cube=Cube(2, 1)),
        *(replace(match, cube=Cube(2**power, 0)) for power in range(1, 33)),
        *(replace(match, dice=(a, b)) for a in range(1, 7) for b in range(1, a + 1)),
    ]
    pictures = [render_board(situation, viewer=0) for situation in situations]
    pictures += [
        render_board(match, result=Result(winner, win, 2)) for winner in (0, 1) for win in Win
    ]
    assert len(set(pictures)) == len(pictures)


@pytest.mark.parametrize("value", [2, 64, 512, 8192, MAX_CUBE])
@pytest.mark.parametrize("owner", [0, 1])
def test_the_cube_fits_on_the_bar_at_its_owners_end(owner, value):
    crawford = Situation(length=7, crawford=True)
    cubed = replace(crawford, crawford=False, cube=Cube(value, owner))
    left, top, right, bottom = changed(between_bars(board(crawford)), between_bars(board(cubed)))
    assert WHITE_VIEW.bar_x - 37 <= left < right <= WHITE_VIEW.bar_x + 37
    assert bottom < 80 if owner else top > BOTTOM - TOP - 80


def test_a_match_to_one_has_no_cube_like_the_crawford_game():
    one, crawford, seven = (
        between_bars(board(Situation(length=length, crawford=crawford)))
        for length, crawford in ((1, False), (7, True), (7, False))
    )
    assert not changed(one, crawford)
    assert changed(one, seven)


def test_a_game_without_the_cube_draws_none():
    without = board(Situation(rules=Ruleset(cube=False)))
    assert between_bars(without) == between_bars(board(Situation(length=1)))


@pytest.mark.parametrize("length", [0, 7])
def test_every_ending_has_a_picture_of_its_own(length):
    results = [Result(0, Win.SINGLE, 1, each) for each in Ending if each != Ending.CANCELLED]
    pictures = {render_board(Situation(length=length), result=result) for result in results}
    assert len(pictures) == len(results)


@pytest.mark.parametrize("ending", [each for each in Ending if each.is_forfeit])
def test_a_forfeit_is_never_drawn_as_a_gammon(ending):
    def drawn(length, win, cube):
        return render_board(Situation(length=length), result=Result(0, win, cube, ending))

    assert drawn(7, Win.BACKGAMMON, 1) == drawn(7, Win.SINGLE, 1)
    assert drawn(0, Win.GAMMON, 1) == drawn(0, Win.SINGLE, 2) != drawn(0, Win.SINGLE, 1)


def test_the_bright_dice_are_always_those_that_the_draft_has_left():
    def bright(situation, steps):
        picture, (low, high) = board(situation, draft=steps), sorted(situation.dice)
        dice = [high] * 4 if low == high else [high, low]
        middles = (WHITE_VIEW.half_x(0) + 43 * (2 * n + 1 - len(dice)) for n in range(4))
        faces = (picture.getpixel((x - 30, MIDDLE)) for x in middles)
        lit = [is_about(face, WALNUT.checkers[0].face) for face in faces]
        return tuple(compress(dice, lit))

    from_the_four = Situation(Position.of({4: 2, 2: 1}, {6: 1}), dice=(4, 6))
    assert bright(from_the_four, (Step(4, OFF),)) == (4,)
    rng = Random(5)
    for _ in range(60):
        mine = Counter(rng.choices(range(1, 8), k=rng.randint(1, 4)))
        blocked = rng.choice([point for point in range(1, 9) if point not in mine])
        position, dice = Position.of(mine, {BAR - blocked: 2}), random_dice(rng)
        draft = Draft.of(position, dice)
        while steps := list(draft.next_steps()):
            moves = [step[:2] for step in (*draft.steps, rng.choice(steps))]
            draft = Draft.of(position, dice, moves)
            assert bright(Situation(position, dice=dice), draft.steps) == draft.dice_left


def test_dice_are_in_the_rollers_colour_and_dim_once_used():
    def left_die(turn, draft=()):
        picture = board(Situation(turn=turn, dice=(6, 1)), draft=draft)
        return picture.getpixel((WHITE_VIEW.half_x(0) - 43, MIDDLE))

    assert all(is_about(left_die(seat), WALNUT.checkers[seat].face) for seat in (0, 1))
    assert left_die(0, (Step(8, 7),)) == left_die(0)
    assert sum(left_die(0, (Step(13, 7),))) < sum(left_die(0)) - 100


def test_an_arrow_runs_unbroken_from_where_a_checker_left_to_where_it_landed():
    for start, end in combinations(range(24, 0, -3), 2):
        situation = Situation(Position.of({start: 1}, {BAR: 1}), dice=(6, 6), length=1)
        picture = board(situation, draft=(Step(start, end),))
        (x0, y0), (x1, y1) = WHITE_VIEW.spot(0, start, 0), WHITE_VIEW.spot(0, end, 0)
        way = [(x0 + (x1 - x0) * n // 100, y0 + (y1 - y0) * n // 100) for n in range(85)]
        clear_of_dice = [spot for spot in way if abs(spot[1] - MIDDLE) > 40]
        assert all(is_about(picture.getpixel(spot), WALNUT.accent) for spot in clear_of_dice)


def test_the_last_turn_is_marked_in_its_movers_numbers_with_its_hit():
    before = Position.of({13: 2}, {18: 1, 6: 2})
    turn = Turn(1, (6, 1), (Step(13, 7, hit=True), Step(13, 12)))
    picture = board(Situation(before.after(turn.steps).flipped()), last_turn=turn)
    assert is_about(picture.getpixel(WHITE_VIEW.spot(0, 12, 0)), WALNUT.accent)
    for x, y in (WHITE_VIEW.spot(0, 18, 0), WHITE_VIEW.spot(0, BAR, 0)):
        assert is_about(picture.getpixel((x + 32, y)), WALNUT.alert)


def test_a_draft_is_made_on_the_board_in_place_of_the_last_turn():
    situation, draft = Situation(dice=(3, 1)), (Step(8, 5),)
    earlier = Turn(1, (2, 1), (Step(8, 6), Step(7, 6)))
    drafted = board(situation, draft=draft, last_turn=earlier)
    assert not changed(drafted, board(situation, draft=draft))
    made = board(replace(situation, position=START.after(draft)))
    _, top, _, bottom = changed(drafted, made)
    assert top > MIDDLE - 40
    assert bottom < BOTTOM + RAIL  # so the pip counts agree


def test_threads_draw_what_one_thread_does():
    jobs = [
        (situation, {"draft": draft, "names": (f"Žofie {n}", chr(0x4E00 + n)), "theme": theme})
        for n, (situation, draft) in enumerate(random_drafts(12, seed=3))
        for theme in THEMES
    ]
    with ThreadPoolExecutor(6) as pool:
        together = list(pool.map(lambda job: render_board(job[0], **job[1]), jobs))
    assert together == [render_board(situation, **options) for situation, options in jobs]


def test_bad_input_names_its_cause():
    with pytest.raises(ValueError, match=r"no theme 'neon'.*walnut"):
        render_board(Situation(), theme="neon")
    with pytest.raises(ValueError, match="dice"):
        render_board(Situation(), draft=(Step(8, 5),))
