import asyncio
import os
import pty
import shutil
import socket
import sqlite3
import stat
import sys
import termios
from contextlib import closing
from pathlib import Path

import pytest
from discord import Intents, Permissions
from yarl import URL

from bot.store import match_rows
from tests import words
from tests.loopback import Bot, Fault, Players, until
from tests.process import audit
from tests.process.crowd import answers, come_to_rest, gather_crowd, playing


async def test_a_first_run_asks_for_the_token_and_says_where_and_how_to_invite(discord, bot):
    del bot.env["DISCORD_TOKEN"]
    keyboard, terminal = pty.openpty()
    await bot.launch(stdin=terminal)
    await until(lambda: not termios.tcgetattr(terminal)[3] & termios.ECHO, "a hidden prompt")
    os.write(keyboard, f"{discord.token}\n".encode())
    await until(lambda: bot.ready)
    os.close(keyboard)
    os.close(terminal)
    saved = bot.folder / ".env"
    assert saved.read_text().split() == [f"DISCORD_TOKEN={discord.token}"]
    assert {stat.S_IMODE(file.stat().st_mode) for file in (saved, bot.database)} == {0o600}

    assert f"Database: {bot.database}" in bot.out
    invite, install = (URL(line.split()[-1]) for line in bot.out if "oauth2" in line)
    assert (install.query["scope"], install.query["integration_type"]) == (
        "applications.commands",
        "1",
    )
    assert {name for name, asked in Permissions(int(invite.query["permissions"])) if asked} == {
        "read_messages",
        "send_messages",
        "attach_files",
        "read_message_history",
        "create_public_threads",
        "send_messages_in_threads",
    }
    assert [said["intents"] for said in discord.gateway.identified] == [Intents(guilds=True).value]
    assert {"challenge", "move", "leaderboard"} <= discord.commands.keys()


async def test_a_wrong_token_is_one_line(bot):
    bot.env["DISCORD_TOKEN"] = "mistaken"
    assert await bot.run() == 2
    assert ["refused the token" in line for line in bot.log] == [True]


async def test_a_database_from_a_newer_release_is_refused_untouched(discord, bot, seat):
    await seat(1)
    with closing(sqlite3.connect(bot.database)) as db:
        db.execute("PRAGMA user_version = 999")
    before = bot.database.read_bytes()
    assert await bot.run() == 2
    assert ["newer release" in line for line in bot.log] == [True]
    assert bot.database.read_bytes() == before
    assert not discord.requests


async def test_sigterm_finishes_the_turn_in_flight_and_takes_no_new_one(discord, bot, seat):
    users = [discord.add_user(), discord.add_user()]
    busy, idle = await seat(2, users)
    await bot.start()
    await until(lambda: audit.read(bot.database, audit.settled))
    discord.faults.append(slow := Fault("answer", asyncio.Event()))
    in_flight = Players(discord, busy, users, seed=0, taps=0).act()
    await until(lambda: slow.struck)
    bot.process.terminate()
    while "restarting" not in (await discord.slash(users[0], idle, "games")).answer.content:
        pass
    assert not (await Players(discord, idle, users, seed=0).act()).public
    slow.how.set()
    assert await bot.exit_status() == 0
    assert in_flight.public
    assert audit.read(bot.database, audit.settled)
    assert audit.read(bot.database, audit.check_shown, discord) == 0
    assert not bot.log


async def test_a_backup_taken_during_play_restores_and_plays_on(discord, bot):
    crowd = await gather_crowd(discord, bot, 3)
    await bot.start()
    async with playing(crowd, pause=0.2), Bot(discord, bot.folder) as other:
        await answers(discord, 10)
        assert await other.run("backup") == 0
        await answers(discord, 10)
    backup = Path(other.out[-1])
    saved = audit.read(backup, audit.logs)
    audit.read(backup, audit.check_records)
    await bot.kill()
    later = audit.read(bot.database, audit.logs)
    assert saved == {match: later[match][: len(log)] for match, log in saved.items()}

    for file in bot.folder.glob("backgammon.db*"):
        file.unlink()
    shutil.copy(backup, bot.database)
    await bot.start()
    await until(lambda: not audit.read(bot.database, _is_restored))
    await bot.hurry(lambda: audit.read(bot.database, audit.settled))
    assert audit.read(bot.database, audit.logs) == saved
    for players in crowd:
        if audit.read(bot.database, match_rows.in_channel, players.channel.id):
            assert words.says(players.channel.messages[-1], "restored")
            assert (await players.act()).public
    async with playing(crowd):
        await until(lambda: audit.read(bot.database, audit.logs) != saved)
    audit.read(bot.database, audit.check_records)


def _is_restored(db):
    return db.execute("SELECT restored FROM clock").fetchone()[0]


async def test_two_shards_play_quietly_while_a_second_process_is_refused(discord, bot):
    discord.gateway.shards = 2
    guilds = [discord.add_guild(), discord.add_guild()]
    users = [discord.add_user(), discord.add_user()]
    crowd = [Players(discord, discord.add_channel(g), users, g, doubles=1) for g in guilds]
    await bot.launch()
    await until(lambda: discord.gateway.identified)
    await bot.hurry(lambda: bot.ready)  # Discord asks for five seconds between shards
    assert [said["shard"] for said in discord.gateway.identified] == [[0, 2], [1, 2]]
    assert "2 server" in bot.out[-1]
    printed = list(bot.out)

    async with Bot(discord, bot.folder) as second:
        await second.launch()
        for players in crowd:
            await discord.slash(users[0], players.channel, "challenge", opponent=users[1])
        await asyncio.gather(*(players.play() for players in crowd))
        assert await second.exit_status() == 2
    assert ["another backgammon-bot" in line for line in second.log] == [True]
    assert discord.requests["me"] == 1

    assert await come_to_rest(discord, bot) == 0
    assert [live.match.over for live in audit.read(bot.database, audit.matches)] == [True, True]
    assert (bot.out, bot.log) == (printed, [])


@pytest.mark.parametrize("is_worker", [False, True])
async def test_a_process_under_test_reaches_no_other_address(bot, is_worker):
    """The other address is a listener of this test's own."""
    env = {
        name: value for name, value in bot.env.items() if name != "LOOPBACK_PORT" or not is_worker
    }
    with socket.create_server(("127.0.0.1", 0)) as other:
        code = f"import socket; socket.socket().connect({other.getsockname()})"
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-c", code, env=env, stderr=asyncio.subprocess.PIPE
        )
        assert b"may not reach" in (await process.communicate())[1]
