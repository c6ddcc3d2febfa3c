from itertools import product

import pytest

from bot.chat.messages.practice.lesson_words import LESSON_WORDS
from bot.coach.lessons import LESSONS, Topic
from bot.rules import CHECKERS, OFF, check_situation, legal_plays
from bot.rules.actions import Move
from tests.practice_words import tells
from tests.simulated import labels, pick

# What someone would tap who did as each lesson says.
TAPS = [
    ["13→8", "13→11", "Confirm"],
    ["8→5", "6→5", "Confirm"],
    ["24→22", "22→16", "Confirm"],
    ["13→9", "24→22", "Confirm"],
    ["bar→22", "13→7", "Confirm"],
    ["10→6", "8→4", "10→6", "8→4", "Confirm"],
    ["5→off", "3→off", "Confirm"],
    ["Double"],
    ["Take"],
]


async def reach(club, lesson):
    page = (await club.white.slash(club.channel, "learn")).response
    await club.white.click(page, label="Start")
    for taps in TAPS[:lesson]:
        for label in taps:
            await club.white.click(page, label=label)
        assert tells(page, "right")
        await club.white.click(page, label="Next")
    return page


async def test_the_lessons_are_private_and_need_no_engine(club):
    page = await reach(club, len(LESSONS))
    assert page.ephemeral
    assert "/challenge" in page.content
    assert not labels(page)


@pytest.mark.club(engine=True)
async def test_the_last_page_starts_a_game_against_the_computer(club):
    await club.white.click(await reach(club, len(LESSONS)), label="Play the computer")
    club.script.append((3, 1))
    await club.white.click(club.last(), label="Start")
    assert (await club.live()).terms.level == 1
    assert "Hint" in labels(club.last())


async def test_a_wrong_answer_is_explained_and_tried_again_even_after_a_restart(club):
    page = await reach(club, 1)
    await pick(club.white, page, "24/20")
    assert tells(page, "wrong")
    await club.restart()
    await club.white.click(page, label="Try again")
    await pick(club.white, page, "8/5 6/5")
    assert tells(page, "right")


async def test_a_lesson_that_stands_in_ones_rated_match_is_left_out(club):
    await club.start()
    await club.arrange((LESSONS[5].mine, LESSONS[5].theirs), dice=(6, 2))
    page = await reach(club, 5)
    assert tells(page, "guarded")
    await club.white.click(page, label="Next")
    assert "5→off" in labels(page)


def test_every_lesson_is_possible_and_passes_exactly_what_it_asks_for():
    goals = {
        Topic.MAKING_A_POINT: lambda after: after.mine[5] == 2,
        Topic.BLOCKS: lambda after: not any(after.mine[17:]),
        Topic.HITTING: lambda after: after.theirs[16] == 0,
        Topic.DOUBLES: lambda after: not any(after.mine[7:]),
        Topic.BEARING_OFF: lambda after: after.mine[OFF] == CHECKERS,
    }
    for lesson in LESSONS:
        check_situation(now := lesson.situation)
        goal = goals.get(lesson.topic, lambda after: True)
        for play in legal_plays(now.position, now.dice) if now.dice else []:
            assert lesson.is_passed_by(Move(0, play.steps)) == goal(play.result), play


def test_the_cube_lessons_count_their_rolls_correctly():
    for lesson in LESSONS[-2:]:
        position = lesson.situation.position
        wins = sum(
            any(play.result.mine[OFF] == CHECKERS for play in legal_plays(position, dice))
            for dice in product(range(1, 7), repeat=2)
        )
        assert f"{wins} of " in LESSON_WORDS[lesson.topic].explanation


def test_every_lesson_that_can_be_failed_says_what_went_wrong():
    for lesson in LESSONS:
        can_fail = bool(lesson.right_plays or lesson.right_action)
        assert bool(LESSON_WORDS[lesson.topic].again) == can_fail


@pytest.mark.parametrize(("lesson", "label"), [(7, "Roll"), (8, "Drop")])
async def test_the_other_cube_action_fails_a_cube_lesson(club, lesson, label):
    page = await reach(club, lesson)
    await club.white.click(page, label=label)
    assert tells(page, "wrong")


@pytest.mark.parametrize(("command", "pages"), [("help", 3), ("rules", 3)])
async def test_help_and_rules_have_a_picture_and_pages(club, command, pages):
    page = (await club.watcher.slash(club.channel, command)).response
    assert page.attachments[0].description
    read = {page.content}
    for _ in range(pages - 1):
        await club.watcher.click(page, label="Next")
        read.add(page.content)
    assert len(read) == pages


async def test_help_mentions_every_command(club):
    page = (await club.watcher.slash(club.channel, "help")).response
    words = page.content
    for _ in range(2):
        await club.watcher.click(page, label="Next")
        words += page.content
    names = {command.name for command in club.bot.tree.get_commands()} - {"help"}
    assert {name for name in names if f"`/{name}" not in words} == set()
