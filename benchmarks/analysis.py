"""Our analysis of match files beside GNU Backgammon's: python -m benchmarks.analysis FILE..."""

import asyncio
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import msgspec

from bot.engine import BLUNDER, ERROR, Engine, Verdict
from bot.engine.evaluations import NEGLIGIBLE, answering_loss, doubling_loss
from bot.formats import Entry, MatchRecord, position_id, read_match, write_mat
from bot.model.performance import performance_rating
from bot.rules.actions import Double, Move, Take
from tests.loopback.process import SCRIPT

BIG_LOSS = 0.12
NO_LOSS = 0.005

# Run inside gnubg. The filter is its "world class" one, quicker than its default for analysis,
# and only the analysis is timed. Its cube equities come as match chances, and are converted.
_SCRIPT = """
import json, time
import gnubg

gnubg.command("set threads 1")
gnubg.command("set analysis movefilter 2 0 0 8 0.16")
gnubg.command("import mat match.mat")
start = time.process_time()
gnubg.command("analyse match")
seconds = time.process_time() - start
match = gnubg.match(analysis=1, boards=1, statistics=0, verbose=1)
length = match["match-info"]["match-length"]
for game in match["games"]:
    cube, score = 1, (game["info"]["score-X"], game["info"]["score-O"])
    for turn in game["game"]:
        if "nd-cubeful-eq" in (found := turn.get("analysis", {})):
            turn["cube"] = found["nd-cubeful-eq"], found["dt-cubeful-eq"]
            if length:
                info = gnubg.cubeinfo(cube, -1, "XO".index(turn["player"]), length, score, 0)
                turn["cube"] = [gnubg.mwc2eq(chance, info) for chance in turn["cube"]]
        cube *= 2 if turn["action"] == "take" else 1
with open("analysis.json", "w") as file:
    json.dump({"seconds": seconds, "games": match["games"]}, file)
"""


class Losses(NamedTuple):
    """What gnubg sees lost at one entry; None where there was nothing to decide."""

    play_loss: float | None
    cube_loss: float | None


class Figures(msgspec.Struct, frozen=True):
    cpu: float  # seconds, with reading each file and starting a worker for it
    command_cpu: float  # of `backgammon-bot analyse` on each file, from start to exit
    gnubg_cpu: float
    flagged: float  # of the plays where gnubg sees BIG_LOSS, the share that we call an error
    pr_gap: float  # the mean distance from gnubg's PR, over each player of each match
    blunders: float  # of those same plays, the share that we call a blunder
    big_losses: int
    entries: int
    disputed: float  # of the plays that we call an error, the share where it sees NO_LOSS

    def __str__(self) -> str:
        return (
            f"{self.entries:,} plays and cube actions\n"
            f"CPU: {self.cpu:.1f} s against gnubg's {self.gnubg_cpu:.1f} s, "
            f"a ratio of {self.cpu / self.gnubg_cpu:.2f}\n"
            f"From the command line: {self.command_cpu / self.gnubg_cpu:.3f}\n"
            f"Of its {self.big_losses} plays that lose {BIG_LOSS} or more: "
            f"{self.flagged:.1%} flagged, {self.blunders:.1%} as blunders\n"
            f"Of the plays that we flag: {self.disputed:.1%} lose under {NO_LOSS} by gnubg\n"
            f"Mean PR gap: {self.pr_gap:.2f}"
        )


def measure(files: Sequence[Path]) -> Figures:
    """Analyse each file with both programs, one after the other."""
    cpu = command_cpu = gnubg_cpu = 0.0
    gaps: list[float] = []
    plays: list[tuple[float, float]] = []  # each play's loss by us, then by gnubg
    entries = 0
    for file in files:
        start = _cpu()
        record = read_match(file.read_bytes())
        verdicts = asyncio.run(_judge(record))
        cpu += _cpu() - start
        start = _cpu()
        subprocess.run([SCRIPT, "analyse", file], check=True, capture_output=True)
        command_cpu += _cpu() - start
        seconds, theirs = ask_gnubg(record)
        gnubg_cpu += seconds
        entries += len(verdicts)
        both = [(e, v, theirs[e]) for e, v in verdicts.items() if e in theirs]
        plays += [(v.play_loss or 0, lost.play_loss or 0) for _, v, lost in both]
        for seat in (0, 1):
            mine = decisions([v for e, v, _ in both if e.action.seat == seat])
            its = decisions([lost for e, _, lost in both if e.action.seat == seat])
            if mine and its:
                ours_pr, its_pr = (performance_rating(sum(one), len(one)) for one in (mine, its))
                gaps.append(abs(ours_pr - its_pr))
    big = [ours for ours, its in plays if its >= BIG_LOSS]
    disputed = fmean([its < NO_LOSS for ours, its in plays if ours >= ERROR] or [0])
    flagged, blunders = (fmean([loss >= bar for loss in big] or [1]) for bar in (ERROR, BLUNDER))
    return Figures(
        cpu, command_cpu, gnubg_cpu, flagged, fmean(gaps), blunders, len(big), entries, disputed
    )


def decisions(judged: Sequence[Verdict | Losses]) -> list[float]:
    return [loss for one in judged for loss in (one.play_loss, one.cube_loss) if loss is not None]


def ask_gnubg(record: MatchRecord) -> tuple[float, dict[Entry, Losses]]:
    """gnubg's CPU seconds for a 2-ply analysis, and the losses that it sees."""
    analysis = _run_gnubg(write_mat(record))
    losses: dict[Entry, Losses] = {}
    for game, its in zip(record.games, analysis["games"], strict=False):
        losses.update(_pair(game.entries, its["game"]))
    return analysis["seconds"], losses


def _run_gnubg(match: bytes) -> Any:
    if not (gnubg := shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")):
        sys.exit("This benchmark needs GNU Backgammon (gnubg).")
    with TemporaryDirectory() as folder:
        Path(folder, "match.mat").write_bytes(match)
        Path(folder, "analyse.py").write_text(_SCRIPT)
        command = [gnubg, "--tty", "--quiet", "--no-rc", "--python", "analyse.py"]
        subprocess.run(command, cwd=folder, input=b"", capture_output=True, check=True)
        return msgspec.json.decode(Path(folder, "analysis.json").read_bytes())


def _pair(entries: list[Entry], turns: list[Any]) -> Iterator[tuple[Entry, Losses]]:
    """A game's entries with gnubg's losses, for as long as both see the same board."""
    double: Any = None
    turns = [turn for turn in turns if turn["action"] in ("move", "double", "take", "drop")]
    for entry, turn in zip(entries, turns, strict=False):
        board = position_id(entry.situation.position)
        if turn.get("board", board) != board:
            return
        cube = (turn["cube"][0], turn["cube"][1], 1.0) if "cube" in turn else None
        if entry.flaw:
            continue
        if isinstance(entry.action, Move):
            yield entry, Losses(_play_loss(turn), cube and doubling_loss(*cube, doubled=False))
        elif isinstance(entry.action, Double):
            double = cube
            yield entry, Losses(None, cube and doubling_loss(*cube, doubled=True))
        elif double:
            yield (
                entry,
                Losses(None, answering_loss(double[1], 1.0, isinstance(entry.action, Take))),
            )


def _play_loss(turn: Any) -> float | None:
    if not (plays := turn.get("analysis", {}).get("moves")):
        return None
    equities = [play["score"] for play in plays]
    if max(equities) - min(equities) < NEGLIGIBLE:
        return None
    return float(equities[0] - equities[turn["analysis"]["imove"]])


async def _judge(record: MatchRecord) -> dict[Entry, Verdict]:
    engine = Engine()
    entries = [entry for game in record.games for entry in game.entries]
    try:
        return dict(zip(entries, await engine.judge_all(entries, user=0), strict=True))
    finally:
        await engine.close()  # a worker's time is counted once it has ended


def _cpu() -> float:
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system


if __name__ == "__main__":
    print(measure([Path(name) for name in sys.argv[1:]]) if sys.argv[1:] else __doc__)
