"""The real process under load, on a slow disk and at a distance from Discord."""

import asyncio

from benchmarks.crowd import MATCHES, Crowd
from benchmarks.figures import Figure, percentile
from benchmarks.stage import megabytes, stage, syncs

_RATE = 100
_RAMP_STEP, _RAMP_SECONDS, _RAMP_LIMIT, _SATURATED_MS = 10, 10, 400, 250


async def steady(seconds: float, seed: int) -> list[Figure]:
    async with stage(engine=False, real_host=True) as (discord, bot):
        crowd = Crowd(discord, bot, seed)
        ready = await crowd.arrive()
        before = syncs(bot)
        replies = await crowd.play(_RATE, seconds / 5)
        early = megabytes(bot)
        replies += await crowd.play(_RATE, seconds * 4 / 5)
        late, commits = megabytes(bot), (syncs(bot) - before) / crowd.actions
        carried = 0
        for rate in range(_RATE, _RAMP_LIMIT, _RAMP_STEP):
            if percentile(await crowd.play(rate, _RAMP_SECONDS), 0.99) > _SATURATED_MS:
                break
            carried = rate
    load = f"{_RATE} turns a second for {seconds:.0f} s"
    return [
        Figure(f"Start to ready with {MATCHES:,} open matches", ready, "s", 2),
        Figure(f"{load}: median reply", percentile(replies, 0.5), "ms", 50),
        Figure(f"{load}: p99 reply", percentile(replies, 0.99), "ms", 50),
        Figure(f"{load}: waits for the disk, for each action", commits, "x", 1),
        Figure(f"{load}: slowest reply", max(replies), "ms", 1000),
        Figure(f"{load}: memory, without the engine", late, "MB", 200),
        Figure(f"{load}: memory, against a fifth of the way in", late / early, "x", 1.1),
        Figure(
            f"Turns a second before p99 passes {_SATURATED_MS} ms",
            carried,
            "/s",
            200,
            at_least=True,
        ),
    ]


async def busy(seconds: float, seed: int) -> list[Figure]:
    async with stage(engine=True, real_host=True) as (discord, bot):
        crowd = Crowd(discord, bot, seed)
        await crowd.arrive()
        await crowd.cup.sign_up("swiss")
        await crowd.cup.start()
        async with asyncio.TaskGroup() as group:
            browsing = [group.create_task(crowd.browse(label)) for label in ("Report", "Replay")]
            replies = await crowd.play(_RATE, seconds)
            for task in browsing:
                task.cancel()
    what = (
        f"{_RATE} turns a second for {seconds:.0f} s, with {crowd.fetched['Report']} reports, "
        f"{crowd.fetched['Replay']} replays and a tournament: p99"
    )
    return [Figure(what, percentile(replies, 0.99), "ms", 100)]
