"""Running on Discord."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import AbstractContextManager, suppress
from getpass import getpass
from pathlib import Path

import discord
from filelock import FileLock, Timeout

from bot.client import create_bot
from bot.config import Config, ConfigError, clean_token, save_token
from bot.engine import Engine
from bot.store import StorageError
from bot.ui.errors import failure
from bot.ui.message import DISCORD_FAILURES
from bot.ui.venue import PERMISSIONS

_HOW_TO_GET_A_TOKEN = """\
The bot needs a Discord token.
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Put it in a file named .env here, as DISCORD_TOKEN=..., or set that in the environment.
To try the bot with no token, run: backgammon-bot demo"""
_AUTHENTICATION_FAILED = 4004


def run(config: Config) -> None:
    token = clean_token(config.token or _ask_for_token())
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("discord.app_commands.tree").addFilter(_is_our_fault)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # there is no voice
    print(f"Database: {config.database}", flush=True)
    try:
        with _claim(config.database):
            asyncio.run(_serve(config, token))
    except StorageError as error:
        raise ConfigError(f"Cannot use the database {config.database}: {error}.") from None
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code != _AUTHENTICATION_FAILED:
            sys.exit(f"Discord closed the connection with code {error.code}.")
        raise ConfigError(
            "Discord refused the token. Reset it on your application's Bot page, and put the new"
            " one in DISCORD_TOKEN."
        ) from None
    except (*DISCORD_FAILURES, discord.GatewayNotFound) as error:
        sys.exit(f"Cannot reach Discord ({failure(error)}). Check the network, and try again.")


def _is_our_fault(record: logging.LogRecord) -> bool:
    """discord.py logs each lost autocomplete with a traceback, which can hold its token."""
    return not (record.exc_info and isinstance(record.exc_info[1], DISCORD_FAILURES))


def _ask_for_token() -> str:
    if not sys.stdin.isatty():
        raise ConfigError(_HOW_TO_GET_A_TOKEN)
    print(_HOW_TO_GET_A_TOKEN)
    pasted = ""
    with suppress(EOFError):
        pasted = getpass("Or paste the token now (it will not show): ")
    if not pasted.strip():
        raise ConfigError("No token was given.")
    token = clean_token(pasted)
    print(f"Saved in {save_token(token)}, which only you can read.")
    return token


def _claim(database: Path) -> AbstractContextManager[object]:
    """Two processes on one database would both post every late turn and reminder."""
    try:
        return FileLock(f"{database}.lock").acquire(blocking=False)
    except Timeout:
        raise StorageError("another backgammon-bot is running on it") from None
    except OSError as error:
        raise StorageError(error.strerror) from None


async def _serve(config: Config, token: str) -> None:
    engine = Engine(config.engine_workers)
    if not engine.available:
        print('No computer player or analysis: pip install ".[engine]" adds them.')
    async with create_bot(config.database, engine=engine, shards=None) as bot:

        @bot.listen()
        async def on_ready() -> None:
            gc.freeze()  # what start-up made stays for good, and scanning it would pause replies
            print(f"Ready as {bot.user}, in {len(bot.guilds)} server(s).", flush=True)

        async def connect() -> None:
            await bot.login(token)
            invite = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
            print(f"Invite the bot to a server: {invite}", flush=True)
            await bot.connect()

        await bot.app.room.open()  # a bad database is reported before Discord is troubled
        stop = asyncio.Event()
        with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels this task instead
            for number in (signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        connection = asyncio.create_task(connect())
        connection.add_done_callback(lambda _: stop.set())
        await stop.wait()
        if connection.done():
            connection.result()
        connection.cancel()
