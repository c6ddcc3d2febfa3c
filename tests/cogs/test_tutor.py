import asyncio

import pytest

from bot.chat import tutoring
from bot.engine import EngineBusyError
from bot.store import verdict_rows
from tests.coach_words import advised, decisions
from tests.practice import engine_in_this_process  # noqa: F401
from tests.practice_words import tells
from tests.simulated import labels, pick, refusal
from tests.words import plays, refused

pytestmark = [pytest.mark.club(engine=True), pytest.mark.usefixtures("engine_in_this_process")]

FAR_AHEAD = ({3: 1, 2: 1}, {1: 1})


@pytest.fixture
async def tutored(club):
    """White is to open with 3-1 against the computer, with the tutor on."""
    club.script.extend([(3, 1), (6, 5)])
    await club.white.slash(club.channel, "challenge", level=1)
    await club.white.click(club.last(), label="Start")
    await club.white.click(club.last(), label="Tutor: off")
    assert "Tutor: on" in labels(club.last())


async def helped(club):
    return await club.database.read(verdict_rows.helped, (await club.live()).id)


async def test_hint_and_tutor_are_only_under_a_board_with_the_computer(club, tutored):
    board = club.last()
    assert advised(await club.white.click(board, label="Hint")) == ("White", "8/5 6/5")
    for label in ("Hint", "Tutor: on"):
        assert refused(await club.watcher.click(board, label=label), "not playing")

    other = club.guild.create_text_channel("other")
    club.script.clear()
    await club.start(channel=other, rated=False)
    assert {"Hint", "Tutor: on"}.isdisjoint(labels(club.last(other)))
    assert plays(await club.white.slash(other, "move", play="24/23 6/3")) == ["24/23 6/3"]


async def test_a_blunder_is_stopped_explained_and_tried_again(club, tutored):
    step = (await club.live()).step
    stopped = await pick(club.white, club.last(), "24/23 6/3")
    assert tells(refusal(stopped), "stopped")
    assert "makes the 5 point" in stopped.response.content
    assert (await club.live()).step == step

    await club.restart()
    await club.white.click(stopped.response, label="Try again")
    made = await pick(club.white, stopped.response, "8/5 6/5")
    assert not made.ephemeral
    assert plays(made) == ["8/5 6/5"]
    await club.white.slash(club.channel, "resign", offer="backgammon")
    report = (await club.white.click(club.last(), label="Report")).response
    assert decisions(report)["White"] == 0


async def test_a_good_play_goes_through_and_flatters_no_pr(club, tutored):
    assert plays(await club.white.slash(club.channel, "move", play="8/5 6/5")) == ["8/5 6/5"]
    await club.white.slash(club.channel, "resign", offer="backgammon")
    report = (await club.white.click(club.last(), label="Report")).response
    assert decisions(report)["White"] == 0
    assert "Progress" not in labels((await club.white.slash(club.channel, "stats")).response)


async def test_a_mistake_made_with_the_tutor_on_is_still_drilled(club, tutored):
    stopped = (await club.white.slash(club.channel, "move", play="24/23 6/3")).response
    await club.white.click(stopped, label="Play it anyway")
    await club.white.slash(club.channel, "resign", offer="backgammon")
    assert not tells(await club.white.slash(club.channel, "drill"), "no drills")


async def test_the_tutor_can_be_overruled_once(club, tutored):
    stopped = (await club.white.slash(club.channel, "move", play="24/23 6/3")).response
    assert plays(await club.white.click(stopped, label="Play it anyway")) == ["24/23 6/3"]
    assert refused(await club.white.click(stopped, label="Play it anyway"), "stale")


@pytest.mark.parametrize(
    ("turn", "command", "instead"), [(0, "roll", "Double instead"), (1, "decline", "Take instead")]
)
async def test_cube_blunders_are_stopped(club, tutored, turn, command, instead):
    position = ({5: 1, 2: 1}, {1: 1}) if turn else FAR_AHEAD
    await club.arrange(position, turn=turn, doubled=bool(turn))
    stopped = await club.white.slash(club.channel, command)
    assert tells(refusal(stopped), "stopped")
    assert list((await helped(club)).values()) == [True]
    assert not (await club.white.click(stopped.response, label=instead)).ephemeral
    assert (await club.played())[0].match.situation.cube.value == 2


async def test_keep_rolling_gives_way_to_the_tutor(club, tutored):
    await club.arrange()
    assert "Keep rolling" not in labels(club.last())
    for label in ("Tutor: on", "Keep rolling", "Tutor: off"):
        await club.white.click(club.last(), label=label)
    await pick(club.white, club.last(), "24/13")
    assert labels(club.last()) == ["Roll", "Double", "Hint", "Tutor: on"]


async def test_a_slow_engine_keeps_the_reason_private_and_the_board_public(
    club, tutored, monkeypatch
):
    monkeypatch.setattr(tutoring, "_PROMPT_SECONDS", 0.01)
    judge = club.bot.app.engine.judge

    async def slowly(entry, user=None):
        await asyncio.sleep(0.05)
        return await judge(entry, user=user)

    monkeypatch.setattr(club.bot.app.engine, "judge", slowly)
    stopped = (await club.white.slash(club.channel, "move", play="24/23 6/3")).followups[0]
    assert stopped.ephemeral
    assert tells(stopped, "stopped")
    made = (await pick(club.white, club.last(), "8/5 6/5")).followups[0]
    assert not made.ephemeral
    assert plays(made) == ["8/5 6/5"]


async def test_a_failing_engine_leaves_the_choice_to_the_player(club, tutored, monkeypatch):
    async def busy(entry, user=None):
        await asyncio.sleep(0)
        raise EngineBusyError

    with monkeypatch.context() as patch:
        patch.setattr(club.bot.app.engine, "judge", busy)
        unchecked = (await club.white.slash(club.channel, "move", play="24/20")).response
    assert tells(unchecked, "unchecked")
    assert plays(await club.white.click(unchecked, label="Play it anyway")) == ["24/20"]


async def test_the_tutor_says_nothing_of_a_position_in_a_rated_match(club, tutored):
    other = club.guild.create_text_channel("other")
    club.script.clear()
    await club.start(channel=other)
    for channel in (other, club.channel):
        await club.arrange(FAR_AHEAD, channel)
    answer = await club.white.click(club.last(), label="Roll")
    assert tells(refusal(answer), "guarded")
    assert labels(answer.response) == ["Roll anyway"]
