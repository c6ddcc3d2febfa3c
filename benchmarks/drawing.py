"""Drawing a board, beside GNU Backgammon's PNG export."""

import json
import shutil
import subprocess
import time
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.formats import gnubg_id
from bot.render import render_board, warm_up
from bot.rules import Match
from bot.rules.actions import Move
from tests.samples import random_log

BOARDS = 600
EXPORTS = 30

# Run by gnubg's own Python, so that its start-up is not counted.
_EXPORT = """
import json, time, gnubg
gnubg.command("set confirm new off")
gnubg.command("set export png size 7")
times = []
for n, position in enumerate({positions!r}):
    gnubg.command("set gnubgid " + position)
    start = time.process_time()
    gnubg.command(f"export position png {{n}}.png")
    times.append(time.process_time() - start)
with open("times.json", "w") as file:
    json.dump(times, file)
"""


class Boards(NamedTuple):
    seconds: float  # of CPU, the median for one board
    gnubg_seconds: float
    largest_bytes: int
    median_bytes: float


def measure(seed: int) -> Boards:
    matches = list(islice(_after_each_play(seed), BOARDS))
    warm_up()
    times, sizes = [], []
    for n, match in enumerate(matches):
        names = (f"Alexandra {n}", f"Mehmet Öztürk {n}")  # never seen before, like the position
        start = time.process_time()
        picture = render_board(
            match.situation, names=names, last_turn=match.last_turn, result=match.result
        )
        times.append(time.process_time() - start)
        sizes.append(len(picture))
    running = [match for match in matches if not match.result]
    gnubg_seconds = _gnubg_seconds(running[:: len(running) // EXPORTS])
    return Boards(median(times), gnubg_seconds, max(sizes), median(sizes))


def _after_each_play(first_seed: int) -> Iterator[Match]:
    for seed in count(first_seed):
        match = Match.to(7)
        for action in random_log(7, seed):
            match = match.after(action)
            if isinstance(action, Move):
                yield match


def _gnubg_seconds(matches: list[Match]) -> float:
    gnubg = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
    if not gnubg:
        raise SystemExit("This benchmark needs GNU Backgammon: install gnubg.")
    with TemporaryDirectory() as name:
        folder = Path(name)
        script = _EXPORT.format(positions=[gnubg_id(match.situation) for match in matches])
        (folder / "export.py").write_text(script, encoding="utf-8")
        command = [gnubg, "--tty", "--quiet", "--no-rc", "--python", "export.py"]
        subprocess.run(command, cwd=folder, input=b"", capture_output=True, check=True)
        if len({picture.read_bytes() for picture in folder.glob("*.png")}) != len(matches):
            raise SystemExit("gnubg did not draw each position that it was given.")
        times: list[float] = json.loads((folder / "times.json").read_bytes())
    return median(times)
