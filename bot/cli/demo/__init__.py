"""The real bot in a simulated Discord, served to a browser on this machine."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.cli.demo.demo_server import TOPIC, open_server
from bot.cli.demo.simulation import Page, Simulation
from bot.client import create_bot
from bot.config import ConfigError


def demo(port: int | None) -> None:
    if not 0 <= (port or 0) <= 65535:
        raise ConfigError("Cannot start the demo: the port must be from 0 to 65535.")
    # The simulation forgets its messages when it stops, so its games go with it.
    with TemporaryDirectory(prefix="backgammon-demo-") as folder:
        try:
            asyncio.run(_serve(Path(folder) / "demo.db", port))
        except simcord.SetupError as error:
            raise ConfigError(f"Cannot start the demo: {error}") from None


async def _serve(database: Path, port: int | None) -> None:
    bot = create_bot(database)
    simulation = Simulation(bot)
    await simulation.start()
    try:
        await bot.wait_until_ready()
        channels, members = await open_server(simulation, bot)
        async with Page(simulation, channels, members, port) as page:
            print(f"Open {page.url}\n{TOPIC}\nCtrl-C stops it.", flush=True)
            await page.wait_closed()
    finally:
        bot.router.cancel()  # nobody is left to read an answer
        await bot.wind_down()
        await simulation.shutdown()
