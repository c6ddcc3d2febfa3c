"""Charts, comparisons, replays and the guide."""

from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image, ImageSequence

from bot.formats import Entry, GameRecord, record_log
from bot.language import ENGLISH
from bot.render import (
    DEFAULT_THEME,
    THEMES,
    render_chart,
    render_comparison,
    render_guide,
)
from bot.render.gif import LONGEST_REPLAY
from bot.render.layout import BOTTOM, HEIGHT, MIDDLE, PLAYER_BAR, TOP, WIDTH
from bot.render.replay import render_replay
from bot.rules import Ending, Match, Situation, Step
from bot.rules.actions import Abort, Double, Drop, Forfeit, Move, Opening, Take
from tests.render.pictures import board, changed, is_about, opened
from tests.samples import random_log

ACCENT = THEMES[DEFAULT_THEME].accent
# The two rows of points, clear of the player bars and the dice.
ROWS = [(0, TOP, WIDTH, MIDDLE - 40), (0, MIDDLE + 40, WIDTH, BOTTOM)]


def chances(values, **options):
    options = {"bounds": (0, 100), "unit": "%", "sides": ("Ann", "Bo")} | options
    return opened(render_chart(ENGLISH, values, title="Chances", baseline=50, **options))


def line_at(chart, x):
    return [y for y in range(90, chart.height) if is_about(chart.getpixel((x, y)), ACCENT)]


def same_rows(first, second):
    return not any(changed(first.crop(row), second.crop(row)) for row in ROWS)


def frames(gif):
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(BytesIO(gif)))]


def random_game():
    games = record_log(("Ann", "Bo"), 7, random_log(7, seed=0)).games
    return max(games, key=lambda game: len(game.entries))


def test_a_charts_line_is_as_high_as_its_values():
    low, middle, high = (line_at(chances([value] * 3), 600)[0] for value in (0, 25, 100))
    assert low > middle > high
    assert middle == pytest.approx(low + (high - low) / 4, abs=2)
    rising = chances([10, 90])
    assert line_at(rising, 300)[0] > line_at(rising, 900)[0]


def test_a_lone_peak_survives_in_a_long_series():
    values = [50] * 5000
    values[2501] = 100
    assert changed(chances([50] * 5000), chances(values))[1] <= line_at(chances([100]), 600)[0] + 2


@pytest.mark.parametrize("values", [[1500], [1500, 1500], [900, 2400], range(1000, 101_000)])
def test_a_rating_chart_scales_to_hold_its_line(values):
    chart = opened(render_chart(ENGLISH, values, title="Rating", baseline=1500))
    assert all(line_at(chart, x) for x in range(220, 1050, 90))


def test_dividers_stand_at_their_index_and_sides_are_named():
    plain = chances([50] * 11)
    third, sixth, ninth = (changed(plain, chances([50] * 11, dividers=[n]))[0] for n in (3, 6, 9))
    assert sixth - third == pytest.approx(ninth - sixth, abs=2)
    assert third < sixth
    assert changed(plain, chances([50] * 11, sides=("Cy", "Bo")))[3] < plain.height / 3
    assert changed(plain, chances([50] * 11, sides=("Ann", "Cy")))[1] > plain.height * 2 / 3


def test_a_chart_of_nothing_is_refused():
    with pytest.raises(ValueError, match="at least one value"):
        chances([])
    with pytest.raises(ValueError, match="lower bound"):
        chances([1], bounds=(5, 5))


def test_a_comparison_has_the_play_made_above_the_best():
    situation = Situation(turn=1, dice=(3, 1))
    plays = (Step(24, 21), Step(21, 20)), (Step(8, 5), Step(6, 5))
    picture = opened(render_comparison(ENGLISH, situation, *plays, captions=("Played", "Best")))
    for top, play in zip((0, HEIGHT - PLAYER_BAR), plays, strict=True):
        assert same_rows(picture.crop((0, top, WIDTH, top + HEIGHT)), board(situation, draft=play))
    recaptioned = opened(render_comparison(ENGLISH, situation, *plays, captions=("Yours", "Best")))
    assert changed(picture, recaptioned)[3] <= PLAYER_BAR


async def test_a_replay_shows_each_play_as_the_board_does_and_then_the_end():
    game = random_game()
    game = replace(game, entries=game.entries[:12])
    shown = frames(await render_replay(ENGLISH, game, viewer=1, home_left=True))
    assert len(shown) == 13
    moves = [pair for pair in zip(game.entries, shown, strict=False) if pair[0].situation.dice]
    assert len(moves) >= 8
    for entry, frame in moves:
        posted = board(entry.situation, draft=entry.action.steps, viewer=1, home_left=True)
        assert same_rows(frame, posted)


async def test_cube_actions_and_each_ending_have_a_frame_of_their_own():
    doubled = Situation(doubled=True)
    entries = [Entry(Situation(), Double(0)), Entry(doubled, Take(1)), Entry(doubled, Drop(1))]
    games = [GameRecord(1, (0, 0), entries, winner, 1) for winner in (None, 0, 1)]
    gifs = [await render_replay(ENGLISH, game) for game in games]
    looks = {frame.tobytes() for gif in gifs for frame in frames(gif)}
    assert len(looks) == 3 + 3


async def test_a_game_with_no_entries_or_an_illegal_play_can_be_replayed():
    assert len(frames(await render_replay(ENGLISH, GameRecord(1, (0, 0), [], 0, 1)))) == 1
    nonsense = Move(0, (Step(6, 6), Step(3, 9, hit=True), Step(3, 1)))
    entry = Entry(Situation(dice=(2, 1)), nonsense, "illegal")
    assert len(frames(await render_replay(ENGLISH, GameRecord(1, (0, 0), [entry])))) == 2


@pytest.mark.parametrize("length", [0, 7])
@pytest.mark.parametrize("end", [Forfeit(1, "conceded"), Forfeit(0, "time"), Abort("moderator")])
async def test_a_replay_ends_as_the_posted_board_did_even_with_no_moves(length, end):
    log = [Opening(((3, 1),)), end]
    match = Match.to(length).after(log[0]).after(end)
    (game,) = record_log(("Ann", "Bo"), length, log).games
    cancelled = match.ending == Ending.CANCELLED
    posted = board(match.situation, viewer=0, result=match.result, cancelled=cancelled)
    (frame,) = frames(await render_replay(ENGLISH, game))
    assert not changed(frame, posted)


@pytest.mark.parametrize("entries", [0, 4])
async def test_a_replay_is_the_same_on_one_core_as_on_two(entries, monkeypatch):
    game = random_game()
    game, gifs = replace(game, entries=game.entries[:entries]), []
    for cores in (1, 2):
        monkeypatch.setattr("os.cpu_count", lambda cores=cores: cores)
        gifs.append(
            await render_replay(ENGLISH, game, names=("علي", "Bo"), viewer=1, theme="midnight")
        )
    assert gifs[0] == gifs[1]


async def test_a_replay_loops_and_rests_on_its_last_frame_even_after_two_that_are_alike():
    blocked = Entry(Situation(dice=(6, 6)), Move(0, ()))
    gif = Image.open(
        BytesIO(await render_replay(ENGLISH, GameRecord(1, (0, 0), [blocked, blocked])))
    )
    assert gif.info["loop"] == 0
    assert [frame.info["duration"] for frame in ImageSequence.Iterator(gif)] == [1500, 1500, 5000]


async def test_the_longest_replay_would_fit_an_upload_and_a_longer_is_refused():
    game = random_game()
    gif = await render_replay(ENGLISH, replace(game, entries=(game.entries * 9)[:160]))
    assert Image.open(BytesIO(gif)).n_frames == 161
    assert len(gif) / 160 * LONGEST_REPLAY < 7_500_000
    with pytest.raises(ValueError, match=f"at most {LONGEST_REPLAY}"):
        await render_replay(ENGLISH, replace(game, entries=game.entries[:1] * (LONGEST_REPLAY + 1)))


def test_the_guide_is_the_starting_position_with_notes():
    guide, start = opened(render_guide(ENGLISH)), board(Situation())
    bases = (0, TOP, WIDTH, TOP + 130)
    assert not changed(guide.crop(bases), start.crop(bases))
    assert all(changed(guide.crop(row), start.crop(row)) for row in ROWS)
