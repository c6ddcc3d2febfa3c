"""Writes tests/data/format-3.db and its .jsonl. Run `python -m tests.store.write_format_3`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.model import DAY, HOUR
from tests.samples import DATA
from tests.simulated import open_club
from tests.store.saved_club import save
from tests.tournaments.cup import Cup


async def play(club):
    cup = await Cup.start(club, 4, round_time=DAY)
    ann, bo, _, di = cup.players
    club.script.append((3, 1))
    await cup.ready(ann, di)
    await cup.wait(HOUR)  # longer than a turn, so that Ann's reserve has run down
    await ann.slash(cup.thread(ann), "move", play="8/5 6/5")
    await cup.ready(bo)

    shown, unshown, asked = map(club.guild.create_text_channel, ("shown", "unshown", "asked"))
    await club.start(channel=shown, length=5)
    await club.start(channel=unshown)
    await club.white.slash(asked, "challenge", opponent=club.black)

    # Discord now fails, so these leave their posts pending.
    club.env.inject_error("*", "/channels/*", status=403, code=50013, times=None)
    await cup.command("extend", by=HOUR)
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await club.white.slash(unshown, "move", play="8/5 6/5")


async def main():
    with TemporaryDirectory() as folder:
        async with open_club(Path(folder) / "bot.db") as club:
            await play(club)
            await save(club, DATA / "format-3.db")


if __name__ == "__main__":
    asyncio.run(main())
