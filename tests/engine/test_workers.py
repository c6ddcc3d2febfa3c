"""Queueing, limits and faults, with stand-in jobs that need no bgsage."""

import asyncio
import os
import signal
import sys
from itertools import chain, count

import pytest

from bot.engine import (
    Engine,
    EngineBusyError,
    EngineError,
    EngineFailedError,
    EngineMissingError,
    worker_jobs,
    worker_pool,
)
from bot.engine.engine_errors import TooManyEntriesError
from bot.formats import MAX_ENTRIES, Entry
from bot.rules import START, Cube, Position, Situation, Step
from bot.rules.actions import Double, Move
from bot.workers import parent
from tests.engine import stand_in
from tests.engine.positions import playing
from tests.engine.stand_in import CRASH, HANG, RAISE, REFUSE


def entry(cube=1):
    return Entry(Situation(cube=Cube(cube)), Double(0))


@pytest.fixture
async def engine(monkeypatch):
    for job in (stand_in.decide, stand_in.hint, stand_in.judge):
        monkeypatch.setattr(worker_jobs, job.__name__, job)
    monkeypatch.setattr(worker_pool, "perf_counter", count().__next__)  # every job takes as long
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
    monkeypatch.setattr(parent, "IDLE_SECONDS", 0.01)
    await engine.judge(entry())
    await asyncio.wait_for(started[0].ended.wait(), 5)
    assert (await engine.judge(entry(2))).chance == 2


async def test_an_engine_error_arrives_with_its_facts(engine):
    with pytest.raises(TooManyEntriesError, match="has 7 plays") as raised:
        await engine.judge(entry(REFUSE))
    assert (raised.value.entries, raised.value.most) == (7, 5)


@pytest.mark.parametrize("fault", [CRASH, RAISE])
async def test_a_crash_fails_only_its_own_job(engine, fault):
    crashed, after = await asyncio.gather(
        engine.judge(entry(fault)), engine.judge(entry(2)), return_exceptions=True
    )
    assert isinstance(crashed, EngineFailedError)
    assert after.chance == 2


async def test_a_worker_killed_while_idle_is_replaced_unnoticed(engine, started):
    await engine.judge(entry())
    os.kill(await started[0].call(os.getpid, 45), signal.SIGTERM)
    await started[0].ended.wait()
    assert (await engine.judge(entry(2))).chance == 2


async def test_a_hung_worker_is_killed(engine, started, monkeypatch):
    await engine.judge(entry())
    with monkeypatch.context() as patch:
        patch.setattr(worker_pool, "HANG_SECONDS", 0.05)
        with pytest.raises(EngineFailedError, match="took too long"):
            await engine.judge(entry(HANG))
    await asyncio.wait_for(started[0].ended.wait(), 5)
    assert (await engine.judge(entry(2))).chance == 2


async def test_a_worker_that_cannot_start(engine, monkeypatch, tmp_path):
    monkeypatch.setattr(parent, "COMMAND", (str(tmp_path / "no-python"),))
    with pytest.raises(EngineFailedError):
        await engine.judge(entry())
    assert "could not be started" in await engine.probe()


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


async def test_a_short_match_overtakes_the_longest_ones(engine):
    served, under_way = [], asyncio.Event()

    def analyse(user, size):
        def progress(done, total):
            served.append(user)
            if done == 30:
                under_way.set()

        return engine.judge_all([entry()] * size, user=user, progress=progress)

    long = [asyncio.create_task(analyse(user, MAX_ENTRIES)) for user in (1, 2)]
    await under_way.wait()
    await analyse(3, 20)
    last = len(served) - served[::-1].index(3)
    assert served[last - 20 : last] == [3] * 20
    assert abs(served.count(1) - served.count(2)) <= 1
    for task in long:
        task.cancel()
    await asyncio.wait(long)


async def test_time_is_shared_and_not_turns(engine, monkeypatch):
    # The clock is read before and after each job, and the first job is as long as five.
    monkeypatch.setattr(worker_pool, "perf_counter", chain([0], count(5)).__next__)
    order = await finishing_order(
        slow=engine.judge_all([entry()] * 2, user=1), quick=engine.judge_all([entry()] * 4, user=2)
    )
    assert order == ["quick", "slow"]


@pytest.mark.usefixtures("engine")
@pytest.mark.parametrize(("size", "workers"), [(0, 0), (3, 1), (100, 3)])
async def test_a_match_is_spread_over_the_workers_and_comes_back_in_order(started, size, workers):
    engine, told = Engine(workers=3), []
    engine.available = True
    cubes = [2 ** (index % 5) for index in range(size)]
    entries = [entry(cube) for cube in cubes]
    verdicts = await engine.judge_all(entries, user=1, progress=lambda *step: told.append(step))
    await engine.close()
    assert [verdict.chance for verdict in verdicts] == cubes
    assert told == [(done + 1, size) for done in range(size)]
    assert len(started) == workers


@pytest.mark.usefixtures("engine")
async def test_a_failure_stops_the_rest_of_the_match():
    engine = Engine(workers=2)
    engine.available = True
    with pytest.raises(EngineFailedError, match="stopped unexpectedly"):
        await engine.judge_all([entry(CRASH), *[entry(HANG)] * 40], user=1)
    assert asyncio.all_tasks() == {asyncio.current_task()}
    await engine.close()


@pytest.mark.parametrize(
    ("hint", "cause"),
    [
        (stand_in.hint_on_an_old_processor, "AVX2 and FMA"),
        (stand_in.hint_without_a_library, "libgomp is missing"),
        (stand_in.hint_without_a_windows_library, "Visual C++ Redistributable"),
        (stand_in.hint_without_memory, "memory"),
        (stand_in.hint_that_exits, "exit status 1"),
    ],
)
async def test_an_engine_that_crashes_when_tried_is_turned_off(engine, monkeypatch, hint, cause):
    monkeypatch.setattr(worker_jobs, "hint", hint)
    (reason,) = (await engine.probe()).splitlines()
    assert cause in reason
    assert ("memory" in reason) == (cause == "memory")
    assert not engine.available
    with pytest.raises(EngineMissingError):
        await engine.hint(Situation(), 1)


async def test_an_engine_that_is_slow_when_tried_stays_on(engine, monkeypatch):
    monkeypatch.setattr(worker_pool, "HANG_SECONDS", 0)
    assert (await engine.probe(), engine.available) == (None, True)


async def test_with_no_workers_there_is_nothing_to_try_or_to_judge_with():
    engine = Engine(workers=0)
    assert await engine.probe() is None
    with pytest.raises(EngineMissingError):
        await engine.judge_all([entry()], user=1)


async def test_a_full_queue_refuses_its_own_kind_but_not_a_live_turn(engine):
    background = [engine.judge(entry()) for _ in range(worker_pool.MOST_JOBS + 1)]
    *answers, refused, turn = await asyncio.gather(
        *background, engine.decide(playing(), 0, 5), return_exceptions=True
    )
    assert {answer.chance for answer in answers} == {1}
    assert isinstance(refused, EngineBusyError)
    assert turn is None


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
    assert [worker.ended.is_set() for worker in started] == [True, True]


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
        (Situation(length=5, score=(5, 0)), "already over"),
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
