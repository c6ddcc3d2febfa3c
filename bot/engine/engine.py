"""The engine as the bot sees it: checked questions in, plain values out."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec

import msgspec

from bot.engine.errors import EngineBusyError, EngineError, EngineMissingError
from bot.engine.jobs import DecideJob, HintJob, Job, JudgeJob
from bot.engine.levels import LEVELS
from bot.engine.limits import check_entry, check_situation
from bot.engine.pool import Pool, Priority
from bot.engine.results import Hint, Verdict
from bot.formats import MAX_ENTRIES, Entry
from bot.rules import Match, Seat, Situation
from bot.rules.actions import Accept, Action, Refuse

_DECISIONS: msgspec.json.Decoder[Action | None] = msgspec.json.Decoder(Action | None)


class Engine:
    """Every question may raise EngineError, and may be cancelled, with no harm to the next."""

    def __init__(self, workers: int = 1) -> None:
        self.available = workers > 0 and find_spec("bgsage") is not None
        self._pool = Pool(workers)
        self._analysing: set[int] = set()

    async def decide(self, match: Match, seat: Seat, level: int) -> Action | None:
        """What the computer in `seat` does now, answering any offer first; None to roll."""
        now = match.situation
        offer = match.offer if match.offer and match.offer.seat != seat else None
        if match.over or match.between_games or not (offer or seat == now.to_act):
            raise EngineError("It is not the computer's turn.")
        if offer and not offer.win:
            return Accept(seat) if min(match.turns) < 2 else Refuse(seat)
        if not (offer or now.dice or now.doubled or now.may_double):
            return None
        check_situation(now)
        job = DecideJob(match, seat, LEVELS[level])
        return _DECISIONS.decode(await self._ask(job, Priority.LIVE_TURN))

    async def hint(self, situation: Situation, user: int) -> Hint:
        """The best plays of the dice, or with no dice the cube action."""
        check_situation(situation)
        answer = await self._ask(HintJob(situation), Priority.HINT, user)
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
        """Each entry's verdict, calling `progress(done, total)` after each."""
        if len(entries) > MAX_ENTRIES:
            raise EngineError(
                f"That match has {len(entries):,} plays and cube actions, "
                f"and the most that can be analysed is {MAX_ENTRIES:,}."
            )
        if user in self._analysing:
            raise EngineBusyError("Another match of yours is being analysed. Wait for that one.")
        self._analysing.add(user)
        try:
            verdicts = []
            for entry in entries:
                verdicts.append(await self.judge(entry, user=user))
                if progress:
                    progress(len(verdicts), len(entries))
            return verdicts
        finally:
            self._analysing.remove(user)

    async def close(self) -> None:
        """Stop the workers for good. Jobs in hand or waiting raise EngineFailedError."""
        await self._pool.close()

    async def _ask(self, job: Job, priority: Priority, user: int | None = None) -> bytes:
        if not self.available:
            raise EngineMissingError
        return await self._pool.ask(msgspec.json.encode(job), priority, user)
