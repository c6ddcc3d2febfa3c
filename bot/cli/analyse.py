"""A match file's report, at the terminal."""

import asyncio
import sys
from pathlib import Path

from msgspec import json

from bot.coach.coach import Review, review_record
from bot.config import ConfigError
from bot.engine import Engine, EngineError
from bot.formats import MAX_FILE_BYTES, FormatError, MatchRecord, read_match, xgid


def analyse(file: Path, *, as_json: bool) -> None:
    try:
        with file.open("rb") as opened:
            record = read_match(opened.read(MAX_FILE_BYTES + 1))
        review = asyncio.run(_review(record))
    except OSError as error:
        raise ConfigError(f"Cannot read {file}: {error.strerror}.") from None
    except (FormatError, EngineError) as error:
        raise ConfigError(str(error)) from None
    report = _as_json(record, review) if as_json else "\n".join(_lines(record, review))
    sys.stdout.buffer.write(f"{report}\n".encode())  # a name may not fit the console's code page


async def _review(record: MatchRecord) -> Review:
    engine = Engine()
    try:
        return await review_record(engine, record, 0, _show_progress)
    finally:
        await engine.close()


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        end = "\n" if done == total else ""
        print(f"\rAnalysing {done} of {total} decisions", end=end, file=sys.stderr, flush=True)


def _as_json(record: MatchRecord, review: Review) -> str:
    games = [{"game": g.number, "winner": g.winner, "points": g.points} for g in record.games]
    report = review.report
    mistakes = [
        {
            **{
                field: getattr(mistake, field)
                for field in ("seat", "game", "move", "loss", "made", "best")
            },
            "xgid": xgid(mistake.situation),
        }
        for mistake in report.mistakes
    ]
    whole = {
        "names": review.names,
        "length": record.length,
        "games": games,
        "players": report.players,
        "mistakes": mistakes,
        "illegal": [{"game": game, "move": move} for game, move in report.illegal],
        "chances": report.chances,
    }
    return json.format(json.encode(whole).decode())


def _lines(record: MatchRecord, review: Review) -> list[str]:
    report = review.report
    names = ["".join(filter(str.isprintable, name)) for name in review.names]
    lines = [
        f"{name}: PR {'-' if player.pr is None else player.pr} ({player.grade}),"
        f" errors {player.errors}, blunders {player.blunders}, luck {player.luck:+.2f}"
        for name, player in zip(names, report.players, strict=True)
    ]
    lines.append("")
    for game in record.games:
        result = "unfinished" if game.winner is None else f"{names[game.winner]} won {game.points}"
        lines.append(f"Game {game.number}: {result}")
    lines += [f"Game {game}, move {move}: an illegal play stood" for game, move in report.illegal]
    for mistake in report.mistakes:
        lines += [
            "",
            f"{-mistake.loss:.3f} {names[mistake.seat]}, game {mistake.game}, move {mistake.move}:"
            f" {mistake.made} (best: {mistake.best})",
            f"       {xgid(mistake.situation)}",
        ]
    return lines
