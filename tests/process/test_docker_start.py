"""The image's entry point, run here around the real bot."""

import asyncio
from pathlib import Path

from tests.loopback import until
from tests.loopback.process import SCRIPT

START = Path(__file__).parents[2] / "deploy" / "docker-start.sh"


async def start(bot):
    env = bot.env | {"PATH": f"{SCRIPT.parent}:/usr/bin:/bin"}
    pipes = dict.fromkeys(["stdout", "stderr"], asyncio.subprocess.PIPE)
    return await asyncio.create_subprocess_exec("sh", START, env=env, cwd=bot.folder, **pipes)


async def test_a_stop_reaches_the_bot_and_ends_cleanly(discord, bot):
    process = await start(bot)
    await until(lambda: discord.gateway.identified)
    process.terminate()
    assert await process.wait() == 0


async def test_after_a_failure_it_waits_before_docker_can_restart_it(bot):
    bot.env["DISCORD_TOKEN"] = "mistaken"
    process = await start(bot)
    assert b"refused the token" in await process.stderr.readline()
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    await until(lambda: any(_command(pid) == "sleep" for pid in children.read_text().split()))
    process.terminate()
    assert await process.wait() == 2


def _command(pid):
    try:
        return Path(f"/proc/{pid}/comm").read_text().strip()
    except OSError:
        return None
