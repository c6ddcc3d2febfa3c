"""The command line, from its start to its exit."""

import asyncio
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.analysis import ask_gnubg
from benchmarks.figures import Figure
from bot.formats import read_match
from bot.store import Database
from tests.loopback.process import SCRIPT


def figures(match: Path) -> list[Figure]:
    with TemporaryDirectory() as folder:
        database = Path(folder, "bot.db")
        asyncio.run(_create(database))
        env = os.environ | {"BACKGAMMON_DATABASE": str(database)}

        def seconds(*arguments: str | Path) -> float:
            began = perf_counter()
            subprocess.run([SCRIPT, *arguments], env=env, check=True, capture_output=True)
            return perf_counter() - began

        gnubg, _ = ask_gnubg(read_match(match.read_bytes()))
        return [
            Figure("backgammon-bot --help", seconds("--help"), "s", 0.5),
            Figure("backgammon-bot backup, of a new database", seconds("backup"), "s", 0.5),
            Figure(
                "backgammon-bot analyse (half of gnubg's CPU)",
                seconds("analyse", match),
                "s",
                gnubg / 2,
            ),
        ]


async def _create(path: Path) -> None:
    database = Database(path)
    await database.open()
    await database.close()
