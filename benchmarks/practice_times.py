"""Lessons, drills and puzzles, timed on the real process: python -m benchmarks.practice_times"""

import asyncio
import time
from collections import defaultdict
from random import Random
from statistics import median

from msgspec.structs import replace

from benchmarks.figures import Figure, table
from benchmarks.stage import cpu_seconds, milliseconds, stage
from bot.coach.puzzles import SHIPPED, shipped
from bot.coach.report import Mistake
from bot.model import Terms
from bot.model.performance import Losses, Performance
from bot.rules.actions import Forfeit
from bot.store import Db, performance_rows, report_rows, to_json, verdict_rows
from bot.store.report_rows import Contents, MistakeRow
from tests.loopback.seating import begin, leave, write
from tests.loopback.world import Interaction, Message, User

_MATCHES, _MISTAKES_EACH = 2000, 10  # all of them one player's
_DRILLS, _SOLVERS, _SERVERS = 30, 100, 20
_THINKING_SECONDS = 1


async def figures(seed: int) -> list[Figure]:
    rng, times = Random(seed), defaultdict(list)

    def fill(db: Db) -> None:
        losses = Losses(30, 1.0)
        for _ in range(_MATCHES):
            change = begin(db, channel, [keen, other], Terms(rated=False), rng)
            change.live.match = replace(change.live.match, turns=(30, 30))
            change.apply(Forfeit(1, "conceded"))
            match_id = leave(change).id
            mistakes = [_mistake(rng) for _ in range(_MISTAKES_EACH)]
            verdict_rows.close(db, match_id)
            report_rows.save_of_match(db, match_id, Contents(str(match_id), "{}", mistakes))
            performance_rows.add(db, match_id, 0, Performance(losses, losses))

    async def timed(name: str, interaction: Interaction) -> Message:
        before = cpu_seconds(bot)  # the interaction is sent only once this task waits
        times[name].append(await milliseconds(interaction))
        times[f"{name} (CPU)"].append(1000 * (cpu_seconds(bot) - before))
        return interaction.answer

    async def answer(what: str, user: User, page: Message) -> None:
        """Move a checker, or more if the roll has no menu, and then hand in any answer."""
        endings = []
        while not endings:
            if steps := [control for control in page.controls if "→" in control.get("label", "")]:
                await timed(f"{what}: moving a checker", discord.click(user, page, steps[0]))
            menus = [control for control in page.controls if "options" in control]
            endings = menus or [c for c in page.controls if '"play"' in c["custom_id"]]
            assert endings or steps, page.content
        control = rng.choice(endings)
        chosen = [rng.choice(control["options"])["value"]] if menus else []
        await timed(f"{what}: the verdict", discord.click(user, page, control, *chosen))

    async with stage(engine=True) as (discord, bot):
        channel, keen, other = discord.add_channel(), discord.add_user(), discord.add_user()
        elsewhere = [discord.add_channel(discord.add_guild()) for _ in range(_SERVERS)]
        await write(bot.database, fill)
        await bot.start()
        for _ in range(_DRILLS):
            page = await timed("/drill", discord.slash(keen, channel, "drill"))
            await asyncio.sleep(_THINKING_SECONDS)
            await answer("A drill", keen, page)
            page = await timed("/learn", discord.slash(keen, channel, "learn"))
            await timed("A lesson: opening it", discord.click(keen, page, page.controls[0]))
            await answer("A lesson", keen, page)
        for each in (*elsewhere, channel):
            post = await timed("/puzzle, the day's first", discord.slash(keen, each, "puzzle"))
            for _ in range(_SOLVERS // _SERVERS if each is not channel else _SOLVERS):
                user = discord.add_user()
                page = await timed(
                    "A puzzle: opening it", discord.click(user, post, post.controls[0])
                )
                await answer("A puzzle", user, page)
    return [Figure(name, median(taken), "ms", 30) for name, taken in times.items()]


def _mistake(rng: Random) -> MistakeRow:
    """Seat 0's second best choice in one of the engine's puzzles."""
    while (solution := shipped(rng.randrange(len(SHIPPED)))).situation.to_act:
        pass
    best, made = solution.options[:2]
    choices, chances = (made.choice, best.choice), (made.chances, best.chances)
    mistake = Mistake(1, 1, solution.situation, made.loss, *choices, *chances, solution.hint.cube)
    return MistakeRow(0, "middle_game", made.loss, to_json(mistake))


if __name__ == "__main__":
    print(table(asyncio.run(figures(int(time.time())))))
