"""Queueing, limits and faults, with a stand-in worker that needs no bgsage."""

import asyncio
import sys

import pytest

from bot.engine import (
    Engine,
    EngineBusyError,
    EngineError,
    EngineFailedError,
    EngineMissingError,
    pool,
    process,
)
from bot.formats import MAX_ENTRIES, Entry
from bot.rules import START, Cube, Position, Situation, Step
from bot.rules.actions import Double, Move
from tests.engine.positions import playing

# The cube's value says what to do, and comes back as the verdict's chance.
STAND_IN = """
import os, re, sys, time
for line in sys.stdin:
    cube = int(re.search(r'"value":(\\d+)', line)[1])
    if cube == 32:
        os._exit(1)
    if cube == 64:
        time.sleep(60)
    print("null" if "DecideJob" in line else '{"chance": %d}' % cube, flush=True)
"""
CRASH, HANG = 32, 64


def entry(cube=1):
    return Entry(Situation(cube=Cube(cube)), Double(0))


@pytest.fixture
async def engine(monkeypatch):
    monkeypatch.setattr(process, "COMMAND", (sys.executable, "-S", "-c", STAND_IN))
    engine = Engine()
    engine.available = True
    yield engine
    await engine.close()


async def finishing_order(**jobs):
    order = []

    async def run(name):
        await jobs[name]
        order.append(name)

    await asyncio.gather(*map(run, jobs))
    return order


async def test_a_worker_starts_on_demand_and_leaves_no_task_waiting(engine, started):
    assert not started
    for _ in range(3):
        await engine.judge(entry())
    assert len(started) == 1
    assert asyncio.all_tasks() == {asyncio.current_task()}


async def test_an_idle_worker_stops_and_comes_back(engine, started, monkeypatch):
    monkeypatch.setattr(process, "IDLE_SECONDS", 0.01)
    await engine.judge(entry())
    await asyncio.wait_for(started[0].wait(), 5)
    assert (await engine.judge(entry(2))).chance == 2


async def test_a_crash_fails_only_its_own_job(engine):
    crashed, after = await asyncio.gather(
        engine.judge(entry(CRASH)), engine.judge(entry(2)), return_exceptions=True
    )
    assert isinstance(crashed, EngineFailedError)
    assert after.chance == 2


async def test_a_worker_killed_while_idle_is_replaced_unnoticed(engine, started):
    await engine.judge(entry())
    started[0].kill()
    await started[0].wait()
    assert (await engine.judge(entry(2))).chance == 2


async def test_a_hung_worker_is_killed(engine, started, monkeypatch):
    await engine.judge(entry())
    with monkeypatch.context() as patch:
        patch.setattr(process, "HANG_SECONDS", 0.05)
        with pytest.raises(EngineFailedError, match="took too long"):
            await engine.judge(entry(HANG))
    await asyncio.wait_for(started[0].wait(), 5)
    assert (await engine.judge(entry(2))).chance == 2


async def test_a_worker_that_cannot_start(engine, monkeypatch, tmp_path):
    monkeypatch.setattr(process, "COMMAND", (str(tmp_path / "no-python"),))
    with pytest.raises(EngineFailedError):
        await engine.judge(entry())


@pytest.mark.parametrize("warm", [False, True])
@pytest.mark.parametrize("ticks", range(1, 6))
async def test_a_cancelled_caller_leaves_nothing_behind(engine, warm, ticks):
    if warm:
        await engine.judge(entry())
    served, waiting, kept = (asyncio.create_task(engine.judge(entry(n))) for n in (2, 4, 8))
    for _ in range(ticks):
        await asyncio.sleep(0)
    served.cancel()
    await asyncio.sleep(0)
    waiting.cancel()
    assert (await kept).chance == 8


async def test_the_most_urgent_goes_first(engine):
    order = await finishing_order(
        running=engine.judge(entry()),
        background=engine.judge(entry()),
        analysis=engine.judge_all([entry()] * 3, user=1),
        hint=engine.hint(Situation(), 2),
        turn=engine.decide(playing(), 0, 5),
    )
    assert order == ["running", "turn", "hint", "analysis", "background"]


async def test_users_take_turns(engine):
    jobs = {name: engine.hint(Situation(), ord(name[0])) for name in ("a1", "a2", "a3", "b1", "b2")}
    assert await finishing_order(**jobs) == ["a1", "b1", "a2", "b2", "a3"]


async def test_a_short_match_does_not_wait_for_a_long_one(engine):
    order = await finishing_order(
        long=engine.judge_all([entry()] * 20, user=1), short=engine.judge_all([entry()] * 2, user=2)
    )
    assert order == ["short", "long"]


async def test_one_user_cannot_fill_the_queue(engine):
    greedy = [engine.hint(Situation(), 1) for _ in range(pool.MOST_JOBS + 1)]
    *answers, other = await asyncio.gather(
        *greedy, engine.hint(Situation(), 2), return_exceptions=True
    )
    assert sum(not isinstance(a, EngineBusyError) for a in answers) == pool.MOST_FOR_A_USER
    assert not isinstance(other, Exception)


async def test_a_full_queue_refuses_its_own_kind_but_not_a_live_turn(engine):
    background = [engine.judge(entry()) for _ in range(pool.MOST_JOBS + 1)]
    *answers, refused, turn = await asyncio.gather(
        *background, engine.decide(playing(), 0, 5), return_exceptions=True
    )
    assert {answer.chance for answer in answers} == {1}
    assert isinstance(refused, EngineBusyError)
    assert turn is None


async def test_one_match_at_a_time_for_each_user(engine):
    first, second = await asyncio.gather(
        *(engine.judge_all([entry(CRASH)], user=1) for _ in range(2)), return_exceptions=True
    )
    assert (type(first), type(second)) == (EngineFailedError, EngineBusyError)
    assert len(await engine.judge_all([entry()], user=1)) == 1


@pytest.mark.usefixtures("engine")
async def test_a_second_worker_serves_while_one_hangs_and_closing_stops_both(started):
    engine = Engine(workers=2)
    engine.available = True
    hung = [asyncio.create_task(engine.judge(entry(HANG)))]
    await asyncio.sleep(0)
    assert (await engine.judge(entry(2))).chance == 2
    hung += [asyncio.create_task(engine.judge(entry(HANG))) for _ in range(2)]
    await asyncio.sleep(0)
    await engine.close()
    for task in hung:
        with pytest.raises(EngineFailedError, match="shutting down"):
            await task
    assert [worker.returncode is None for worker in started] == [False, False]


async def test_without_bgsage_the_answer_says_how_to_enable_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "bgsage", None)
    engine = Engine()
    assert not engine.available
    with pytest.raises(EngineMissingError, match=r"pip install .*\[engine\]"):
        await engine.hint(Situation(), 1)


@pytest.mark.parametrize(
    ("situation", "cause"),
    [
        (Situation(length=27), "up to 25 points"),
        (Situation(length=5, score=(5, 0)), "match is over"),
        (Situation(Position.of({}, {6: 3})), "game is over"),
        (Situation(Position.of({6: 3}, {})), "game is over"),
        (Situation(START.after([Step(24, 19)])), "Both players have checkers on the 19"),
        (Situation(START.after([Step(23, 20)])), "negative"),
        (Situation(Position(START.mine[:9], START.theirs)), "15 checkers"),
        (Situation(dice=(7, 1)), "1 to 6"),
        (Situation(cube=Cube(3)), "No cube shows 3"),
    ],
)
async def test_unsupported_input_never_reaches_a_worker(engine, started, situation, cause):
    with pytest.raises(EngineError, match=cause):
        await engine.hint(situation, 1)
    with pytest.raises(EngineError, match=cause):
        await engine.judge(Entry(situation, Double(0)))
    assert not started


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ([entry()] * (MAX_ENTRIES + 1), "5,000"),
        ([Entry(Situation(), Move(0, ()))], "needs a roll"),
        ([Entry(Situation(dice=(3, 1)), Move(0, (Step(24, 23),)))], "not a legal play"),
        ([Entry(Situation(dice=(3, 1)), Move(0, ()))], "must be"),
    ],
)
async def test_unsupported_matches_are_refused(engine, started, entries, cause):
    with pytest.raises(EngineError, match=cause):
        await engine.judge_all(entries, user=1)
    assert not started
