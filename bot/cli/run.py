"""Running the bot on Discord, and telling the host what to do if it cannot start."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from getpass import getpass
from pathlib import Path

import aiohttp
import discord
from filelock import FileLock, Timeout

from bot.chat.failures import DISCORD_FAILURES, for_log
from bot.chat.venues import invite_link, user_install_link
from bot.client import BackgammonBot, create_bot
from bot.config import Config, ConfigError, clean_token, save_token
from bot.engine import Engine
from bot.store import StorageError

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
    except aiohttp.ClientConnectorCertificateError:  # at boot, the date may not be set yet
        sys.exit(
            "Discord's certificate could not be verified. On macOS, run"
            " Install Certificates.command in Python's folder under Applications. Elsewhere,"
            " install the system's ca-certificates, and check its date."
        )
    except (*DISCORD_FAILURES, discord.GatewayNotFound) as error:
        sys.exit(f"Cannot reach Discord ({for_log(error)}). Check the network, and try again.")


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Whether to keep a log record, which is unless it is about a failed request to Discord.

    discord.py logs each lost autocomplete with a traceback, which can hold its token.
    """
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
    """Lock the database for this process, since two on it would send every post twice."""
    try:
        return FileLock(f"{database}.lock").acquire(blocking=False)
    except Timeout:
        raise StorageError("another backgammon-bot is running on it") from None
    except OSError as error:
        raise StorageError(error.strerror) from None


def _links_and_problems(bot: BackgammonBot) -> Iterator[str]:
    """Yield the links that add the bot, and each wrong setting on Discord with its remedy."""
    about = bot.application
    assert about
    yield f"Invite the bot to a server: {invite_link(about.id)}"
    if bot.allows_user_installs:
        yield f"Add it to your account, for DMs with friends: {user_install_link(about.id)}"
    else:
        yield "To allow games in DMs with friends, tick User Install on the Installation page."
    if about.user_integration_config and not about.guild_integration_config:
        yield "Problem: no server can add the bot. Tick Guild Install on the Installation page."
    if about.bot_require_code_grant:
        yield (
            "Problem: the invite link will not work."
            " Turn off Requires OAuth2 Code Grant on the Bot page."
        )
    if about.interactions_endpoint_url:
        yield (
            "Problem: Discord sends every command elsewhere."
            " Clear Interactions Endpoint URL on the General Information page."
        )
    if not about.bot_public:
        yield "Only you can use the invite link. To let others, turn on Public Bot on the Bot page."


async def _serve(config: Config, token: str) -> None:
    engine = Engine(config.engine_workers)
    if config.engine_workers and not engine.available:
        print('No computer player or analysis: pip install ".[engine]" adds them.')
    async with create_bot(config.database, engine=engine, shards=None) as bot:

        @bot.listen()
        async def on_ready() -> None:
            # By default, each reply in flight is scanned several times. Without the 2, those that
            # survive a scan are freed more slowly than a busy bot makes them, and memory grows.
            gc.set_threshold(8000, 2)
            gc.freeze()  # what start-up made stays for good, and scanning it would pause replies
            print(f"Ready as {bot.user}, in {len(bot.guilds)} server(s).", flush=True)

        async def try_engine() -> None:
            if engine.available and (problem := await engine.probe()):
                print(f"No computer player or analysis: {problem}", flush=True)

        async def connect() -> None:
            await bot.login(token)
            print(*_links_and_problems(bot), sep="\n", flush=True)
            await asyncio.gather(bot.connect(), try_engine())

        await bot.app.service.open()  # a bad database is reported before Discord is troubled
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
        await asyncio.wait([connection])  # until its workers have gone
