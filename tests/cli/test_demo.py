import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bot.cli.demo import simulation
from bot.cli.demo.demo_server import NAMES
from bot.engine import Engine
from tests.browser import CHROMIUM, demo_on_a_phone

expect.set_options(timeout=20_000)

LONG_MATCH = Path(__file__).parents[1] / "data/selfplay/selfplay-19.mat"
DICE = "from bot.rules import dice; dice.throw = lambda secret, number, seed: (6, 5)"


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs chromium on the PATH")
    with demo_on_a_phone(DICE) as phone:
        yield phone


@pytest.fixture
def phone(browser):
    browser.open("# backgammon")
    browser.view_as("Fox")
    return browser


def assert_on_screen(part):
    expect(part).to_be_in_viewport(ratio=0.98)


def view_as_player_to_act(phone):
    expect(phone.last.locator("img.attachment-image")).to_be_visible()
    phone.view_as(phone.last.locator(".mention").first.inner_text().removeprefix("@"))


@pytest.mark.parametrize("name", ["Simulation", "_RealClock", "Page", "_Server", "_Pictures"])
def test_simcord_still_has_what_the_demo_overrides(name):
    adapted = getattr(simulation, name)
    assert set(vars(adapted)) - set(dir(adapted.__base__)) <= {"_channels"}


def test_it_opens_on_a_full_leaderboard(browser):
    table = browser.messages.first.locator("img.attachment-image")
    assert_on_screen(table)
    assert all(name in table.get_attribute("alt") for name in NAMES)


def test_two_players_tap_through_a_game_with_the_board_and_private_answers_in_view(phone):
    phone.tap("Accept")
    view_as_player_to_act(phone)
    board = phone.last.locator("img.attachment-image")
    assert_on_screen(phone.last)
    assert board.evaluate("img => img.naturalWidth") >= 1100
    picture, controls = (
        board.bounding_box(),
        phone.last.locator(".component-row").first.bounding_box(),
    )
    assert picture["width"] >= 300
    assert picture["y"] + picture["height"] <= controls["y"]
    point_24 = [picture["x"] + picture["width"] - 28, picture["y"] + 28]
    assert phone.page.evaluate("at => document.elementFromPoint(...at).tagName", point_24) == "IMG"

    phone.pick(0)
    expect(phone.last).to_contain_text("roll, or double")
    assert_on_screen(phone.last)
    phone.tap("Roll")  # by the player who has just moved
    expect(phone.last).to_contain_text("Only you can see this")
    assert_on_screen(phone.last)

    phone.view_as(phone.page.locator(".mention").last.inner_text().removeprefix("@"))
    phone.tap("Double")
    phone.tap("Yes")
    expect(phone.last).to_contain_text("you are doubled")
    view_as_player_to_act(phone)
    phone.tap("Drop")
    phone.tap("Yes")
    expect(phone.last).to_contain_text("wins the game")
    assert_on_screen(phone.last.locator(".message-content"))


def test_send_stays_in_view_and_a_match_is_played_in_its_thread(phone):
    phone.write("challenge", opponent="Bear", length="3", thread="True")
    assert_on_screen(phone.page.locator("#send-message"))
    phone.do(phone.page.locator("#send-message").tap)
    phone.view_as("Bear")
    phone.tap("Accept")
    phone.do(phone.page.locator(".mention", has_text="#").last.tap)
    view_as_player_to_act(phone)
    phone.slash("move", play="24/13")
    expect(phone.last).to_contain_text("roll, or double")
    phone.open("# backgammon")
    expect(phone.page.locator(".thread-summary")).to_contain_text("Fox vs Bear")


def test_a_tournament_is_under_way_and_its_matches_can_be_played(phone):
    phone.open("# cup")
    expect(
        phone.messages.filter(has_text="organised by").locator("img.attachment-image")
    ).to_be_visible()
    phone.do(phone.page.locator(".thread-summary").first.tap)
    for name in phone.last.locator(".mention").all_inner_texts():
        phone.view_as(name.removeprefix("@"))
        phone.tap("Ready")
    expect(phone.last).to_contain_text("your move with 6-5")


@pytest.mark.skipif(not Engine().available, reason="needs the engine")
def test_an_analysis_shows_its_progress(phone):
    phone.slash("analyse", file=LONG_MATCH)
    progress = phone.messages.filter(has_text=re.compile(r"Analysing.* \d+ of \d+"))
    assert_on_screen(progress)
