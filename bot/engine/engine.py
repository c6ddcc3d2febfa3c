"""The engine as the bot sees it: checked questions in, plain values out."""

import asyncio
import signal
from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec

from bot.engine import worker_jobs
from bot.engine.computer_levels import LEVELS
from bot.engine.engine_errors import (
    EngineCrashedError,
    EngineError,
    EngineMissingError,
    NothingToDecideError,
    TooManyEntriesError,
)
from bot.engine.evaluations import Hint, Verdict
from bot.engine.input_checks import check_entry, check_supported
from bot.engine.worker_pool import Pool, Priority
from bot.formats import MAX_ENTRIES, Entry
from bot.rules import Match, Position, Seat, Situation
from bot.rules.actions import Accept, Action, Refuse
from bot.workers.parent import WorkerError

# A worker is given this many entries in a row, since each reuses a search from the one before.
_RUN = 12
_PROBE = Situation(Position.of({24: 1, 6: 1}, {24: 1, 6: 1}), dice=(2, 1))
_KILLED = (-9, -15)  # from outside, which says nothing about the engine
_ILLEGAL_INSTRUCTION = (-signal.SIGILL, 0xC000001D)  # as an exit status; the second is Windows'


class Engine:
    """Plays for the computer, gives hints and judges decisions, in a pool of workers.

    Any question may raise EngineError, or be cancelled, with no harm to the next.
    """

    def __init__(self, workers: int = 1) -> None:
        self.available = workers > 0 and find_spec("bgsage") is not None
        self._pool = Pool(workers)

    async def probe(self) -> str | None:
        """Try the engine once. If it is installed but crashes, turn it off and say why.

        The reason is one line, for the host's log. It is None if the engine was not turned off.
        """
        if not self.available:
            return None
        try:
            await self.hint(_PROBE, user=0)
        except EngineCrashedError as crash:
            if isinstance(crash.fault, WorkerError) and crash.fault.status in _KILLED:
                return None
            self.available = False
            return f"The computer player and analysis are off: {_why_it_crashed(crash.fault)}"
        except EngineError:
            pass  # a slow start on a busy machine says nothing about the next one
        return None

    async def decide(self, match: Match, seat: Seat, level: int) -> Action | None:
        """Choose what the computer in `seat` does, answering any offer first. None is a roll."""
        now = match.situation
        offer = match.offer if match.offer and match.offer.seat != seat else None
        if match.over or match.between_games or not (offer or seat == now.to_act):
            raise NothingToDecideError
        if offer and not offer.win:
            return Refuse(seat) if match.each_has_had_two_turns else Accept(seat)
        if not (offer or now.dice or now.doubled or now.may_double):
            return None
        check_supported(now)
        job = partial(worker_jobs.decide, match, seat, LEVELS[level])
        return await self._ask(job, Priority.LIVE_TURN)

    async def hint(self, situation: Situation, user: int | None) -> Hint:
        """Find the best plays of the dice, or else the cube action. With no user, it goes last."""
        check_supported(situation)
        priority = Priority.BACKGROUND if user is None else Priority.HINT
        return await self._ask(partial(worker_jobs.hint, situation), priority, user)

    async def judge(self, entry: Entry, *, user: int | None = None) -> Verdict:
        """Judge one entry, whatever came before it. With no user, it goes last."""
        check_entry(entry)
        priority = Priority.BACKGROUND if user is None else Priority.ANALYSIS
        return await self._ask(partial(worker_jobs.judge, entry), priority, user)

    async def judge_all(
        self,
        entries: Sequence[Entry],
        *,
        user: int,
        progress: Callable[[int, int], None] | None = None,
    ) -> list[Verdict]:
        """Judge the entries on all free workers, calling `progress(done, total)` after each."""
        if len(entries) > MAX_ENTRIES:
            raise TooManyEntriesError(len(entries), MAX_ENTRIES)
        verdicts: dict[int, Verdict] = {}
        starts = range(0, len(entries), _RUN)
        unclaimed = iter(starts)

        async def keep_one_worker_busy() -> None:
            for start in unclaimed:
                for index, entry in enumerate(entries[start : start + _RUN], start):
                    verdicts[index] = await self.judge(entry, user=user)
                    if progress:
                        progress(len(verdicts), len(entries))

        try:
            async with asyncio.TaskGroup() as tasks:
                # With no workers, one task still runs, and raises the error that says so.
                for _ in starts[: self._pool.size or 1]:
                    tasks.create_task(keep_one_worker_busy())
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
        return [verdicts[index] for index in range(len(entries))]

    async def close(self) -> None:
        """Stop the workers for good. Jobs in hand or waiting raise EngineFailedError."""
        await self._pool.close()

    async def _ask[T](self, job: Callable[[], T], priority: Priority, user: int | None = None) -> T:
        if not self.available:
            raise EngineMissingError
        return await self._pool.ask(job, priority, user)


def _why_it_crashed(fault: Exception) -> str:
    if isinstance(fault, MemoryError):
        return "there is not enough memory for bgsage, which needs up to 250 MB."
    if isinstance(fault, ImportError) and "DLL load failed" in str(fault):
        return "Windows could not load bgsage. Install Microsoft's Visual C++ Redistributable."
    if not isinstance(fault, WorkerError):
        what = f"raised {fault!r}"
    elif fault.status in _ILLEGAL_INSTRUCTION:
        return "this processor cannot run bgsage, whose x86 wheels need AVX2 and FMA."
    elif fault.status is None:
        return "a process for bgsage could not be started."
    else:
        what = f"stopped with exit status {fault.status}"
    return (
        f"bgsage {what} when it was tried. "
        "Reinstall it with `pip install --force-reinstall '.[engine]'`."
    )
