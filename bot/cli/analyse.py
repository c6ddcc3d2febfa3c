"""Analysing a file, and printing a match's report or a position's advice at the terminal."""

import asyncio
import os
import re
import sys
from pathlib import Path

from msgspec import json

from bot.chat.messages.coach.explanations import choice_name, explain
from bot.chat.messages.coach.grades import GRADES
from bot.chat.messages.coach.hint_message import hint_lines
from bot.chat.messages.coach.report_notes import notes
from bot.coach.report import Mistake, PlayerReport, Report, build_report, entries_of
from bot.config import ConfigError
from bot.engine import Engine, EngineError, Hint
from bot.formats import MAX_FILE_BYTES, FormatError, MatchRecord, read_file, xgid
from bot.language import ENGLISH
from bot.render.names import colour_names
from bot.rules import Situation, write_steps


def analyse(file: Path, *, as_json: bool) -> None:
    """Print the analysis of a file. Raises ConfigError if it cannot be read or judged."""
    try:
        with file.open("rb") as opened:
            found = read_file(opened.read(MAX_FILE_BYTES + 1))
        output = asyncio.run(_analysis(found, as_json))
    except OSError as error:
        raise ConfigError(f"Cannot read {file}: {error.strerror}.") from None
    except (FormatError, EngineError) as error:
        raise ConfigError(str(error)) from None
    sys.stdout.buffer.write(f"{output}\n".encode())  # a name may not fit the console's code page


async def _analysis(found: MatchRecord | Situation, as_json: bool) -> str:
    engine = Engine(os.cpu_count() or 1)
    try:
        if isinstance(found, Situation):
            return _advice(found, await engine.hint(found, user=0), as_json)
        verdicts = await engine.judge_all(entries_of(found), user=0, progress=_show_progress)
        report = build_report(found, verdicts)
        return _as_json(found, report) if as_json else "\n".join(_lines(found, report))
    finally:
        await engine.close()


def _advice(situation: Situation, hint: Hint, as_json: bool) -> str:
    """Give a position's XGID, and what Analyse says of it in Discord, without the markup."""
    lines = hint_lines(ENGLISH, situation, hint, colour_names(ENGLISH))
    advice = re.sub(r"\*\*|`|^-# ", "", "\n".join(lines), flags=re.MULTILINE)
    if not as_json:
        return f"{xgid(situation)}\n{advice}"
    plays = [{"play": write_steps(play.steps), "equity": play.equity} for play in hint.plays]
    cube = hint.cube and {key: getattr(hint.cube, key) for key in ("no_double", "take", "drop")}
    whole = {"xgid": xgid(situation), "advice": advice, "plays": plays, "cube": cube}
    return json.format(json.encode(whole).decode())


def _show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        end = "\n" if done == total else ""
        print(f"\rAnalysing {done} of {total} decisions", end=end, file=sys.stderr, flush=True)


def _as_json(record: MatchRecord, report: Report) -> str:
    games = [{"game": g.number, "winner": g.winner, "points": g.points} for g in record.games]
    mistakes = [
        {
            **{field: getattr(mistake, field) for field in ("seat", "game", "move", "loss")},
            "made": choice_name(ENGLISH, mistake.made),
            "best": choice_name(ENGLISH, mistake.best),
            "why": _why(mistake, record.names[mistake.seat]),
            "xgid": xgid(mistake.situation),
        }
        for mistake in report.mistakes
    ]
    whole = {
        "names": record.names,
        "length": record.length,
        "games": games,
        "players": list(map(_figures, report.players)),
        "mistakes": mistakes,
        "illegal": [{"game": game, "move": move} for game, move in report.illegal],
        "unrecorded": report.unrecorded,
        "remarks": report.remarks,
        "chances": report.chances,
    }
    return json.format(json.encode(whole).decode())


def _figures(player: PlayerReport) -> dict[str, object]:
    overall = player.overall
    return {
        "pr": None if overall.pr is None else round(overall.pr, 1),
        "grade": ENGLISH.say(GRADES[overall.grade]) if overall.grade else "Ungraded",
        "luck": player.luck,
        "decisions": overall.decisions,
        "errors": player.errors,
        "blunders": player.blunders,
    }


def _why(mistake: Mistake, name: str) -> str:
    """Explain a mistake, without the small print that is meant for newcomers."""
    return explain(ENGLISH, mistake, _printable(name)).partition("\n")[0]


def _printable(name: str) -> str:
    return "".join(filter(str.isprintable, name))


def _lines(record: MatchRecord, report: Report) -> list[str]:
    names = list(map(_printable, record.names))
    lines = [
        f"{name}: PR {'-' if player['pr'] is None else player['pr']} ({player['grade']}),"
        f" decisions {player['decisions']}, errors {player['errors']},"
        f" blunders {player['blunders']}, luck {player['luck']:+.2f}"
        for name, player in zip(names, map(_figures, report.players), strict=True)
    ]
    lines.append("")
    for game in record.games:
        result = "unfinished" if game.winner is None else f"{names[game.winner]} won {game.points}"
        lines.append(f"Game {game.number}: {result}")
    lines += notes(ENGLISH, report, most_illegal=len(report.illegal))
    for mistake in report.mistakes:
        name = names[mistake.seat]
        lines += [
            "",
            f"{-mistake.loss:.3f} {name}, game {mistake.game}, move {mistake.move}:"
            f" {choice_name(ENGLISH, mistake.made)} (best: {choice_name(ENGLISH, mistake.best)})",
            f"       {_why(mistake, name)}",
            f"       {xgid(mistake.situation)}",
        ]
    return lines
