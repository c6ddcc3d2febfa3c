"""The engine as the bot sees it: checked questions in, plain values out."""

import asyncio
import signal
from collections.abc import Callable, Sequence
from importlib.util import find_spec

import msgspec

from bot.engine.computer_levels import LEVELS
from bot.engine.engine_errors import EngineCrashedError, EngineError, EngineMissingError
from bot.engine.evaluations import Hint, Verdict
from bot.engine.input_checks import check_entry, check_supported
from bot.engine.worker_jobs import DecideJob, HintJob, Job, JudgeJob
from bot.engine.worker_pool import Pool, Priority
from bot.formats import MAX_ENTRIES, Entry
from bot.rules import Match, Position, Seat, Situation
from bot.rules.actions import Accept, Action, Refuse

_DECISIONS: msgspec.json.Decoder[Action | None] = msgspec.json.Decoder(Action | None)
# A worker is given this many entries in a row, since each reuses a search from the one before.
_RUN = 12
_PROBE = Situation(Position.of({24: 1, 6: 1}, {24: 1, 6: 1}), dice=(2, 1))
_KILLED = (-9, -15)  # from outside, which says nothing about the engine
_ILLEGAL_INSTRUCTION = (-signal.SIGILL, 0xC000001D)  # as an exit status; the second is Windows'


class Engine:
    """Every question may raise EngineError, and may be cancelled, with no harm to the next."""

    def __init__(self, workers: int = 1) -> None:
        self.available = workers > 0 and find_spec("bgsage") is not None
        self._pool = Pool(workers)

    async def probe(self) -> str | None:
        """Try the engine once. If it is installed but crashes, turn it off and say why.

        The reason is one line, for the host. None if it works, or was never available.
        """
        if not self.available:
            return None
        try:
            await self.hint(_PROBE, user=0)
        except EngineCrashedError as crash:
            if crash.status in _KILLED:
                return None
            self.available = False
            return f"The computer player and analysis are off: {_why_it_crashed(crash.status)}"
        except EngineError:
            pass  # a slow start on a busy machine says nothing about the next one
        return None

    async def decide(self, match: Match, seat: Seat, level: int) -> Action | None:
        """What the computer in `seat` does now, answering any offer first; None to roll."""
        now = match.situation
        offer = match.offer if match.offer and match.offer.seat != seat else None
        if match.over or match.between_games or not (offer or seat == now.to_act):
            raise EngineError("It is not the computer's turn.")
        if offer and not offer.win:
            return Refuse(seat) if match.each_has_had_two_turns else Accept(seat)
        if not (offer or now.dice or now.doubled or now.may_double):
            return None
        check_supported(now)
        job = DecideJob(match, seat, LEVELS[level])
        return _DECISIONS.decode(await self._ask(job, Priority.LIVE_TURN))

    async def hint(self, situation: Situation, user: int | None) -> Hint:
        """The best plays of the dice, or else the cube action. With no user it goes last."""
        check_supported(situation)
        priority = Priority.BACKGROUND if user is None else Priority.HINT
        answer = await self._ask(HintJob(situation), priority, user)
        return msgspec.json.decode(answer, type=Hint)

    async def judge(self, entry: Entry, *, user: int | None = None) -> Verdict:
        """The verdict, which depends on this entry alone. With no user it waits for all else."""
        check_entry(entry)
        priority = Priority.BACKGROUND if user is None else Priority.ANALYSIS
        return msgspec.json.decode(await self._ask(JudgeJob(entry), priority, user), type=Verdict)

    async def judge_all(
        self,
        entries: Sequence[Entry],
        *,
        user: int,
        progress: Callable[[int, int], None] | None = None,
    ) -> list[Verdict]:
        """Each entry's verdict, from all free workers, with `progress(done, total)` after each."""
        if len(entries) > MAX_ENTRIES:
            raise EngineError(
                f"That match has {len(entries):,} plays and cube actions, "
                f"and the most that can be analysed is {MAX_ENTRIES:,}."
            )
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

    async def _ask(self, job: Job, priority: Priority, user: int | None = None) -> bytes:
        if not self.available:
            raise EngineMissingError
        return await self._pool.ask(msgspec.json.encode(job), priority, user)


def _why_it_crashed(status: int | None) -> str:
    if status in _ILLEGAL_INSTRUCTION:
        return "this processor cannot run bgsage, whose x86 wheels need AVX2 and FMA."
    if status is None:
        return "a process for bgsage could not be started."
    return (
        f"bgsage stopped with exit status {status} when it was tried. Check that there is memory "
        "for it, and reinstall it with `pip install --force-reinstall '.[engine]'`."
    )
