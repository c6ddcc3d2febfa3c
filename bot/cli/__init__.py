"""The `backgammon-bot` command. Each subcommand imports only what it needs, to start quickly."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from bot.config import ConfigError, load_config

# The exit code for a problem that only the host can mend. The systemd unit does not restart on it.
NEEDS_THE_HOST = 2


def main() -> None:
    arguments = _parser().parse_args()
    try:
        with suppress(KeyboardInterrupt):
            arguments.command(arguments)
    except ConfigError as error:
        print(error, file=sys.stderr)
        sys.exit(NEEDS_THE_HOST)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="backgammon-bot", description="With no command, runs the bot on Discord."
    )
    parser.add_argument(
        "--version", action="store_const", const=_version, dest="command", help="print the version"
    )
    parser.set_defaults(command=_run)
    commands = parser.add_subparsers(title="commands")

    demo = commands.add_parser("demo", help="play in a browser, with no token")
    demo.add_argument("--port", type=int, help="usually any free one")
    demo.set_defaults(command=_demo)

    backup = commands.add_parser("backup", help="copy the database, even while games run")
    backup.add_argument(
        "target", type=Path, nargs="?", help="a folder, or a new file with an extension"
    )
    backup.set_defaults(command=_backup)

    analyse = commands.add_parser(
        "analyse", help="report on a match file, or advise on a saved position"
    )
    analyse.add_argument(
        "file", type=Path, help=".mat, .txt, .sgf, .xg, .xgp or .bgf, zipped or not"
    )
    analyse.add_argument("--json", action="store_true", help="print the report as JSON")
    analyse.set_defaults(command=_analyse)
    return parser


def _version(arguments: argparse.Namespace) -> None:
    from importlib.metadata import version

    print(version("backgammon-bot"))


def _run(arguments: argparse.Namespace) -> None:
    from bot.cli.run import run

    run(load_config())


def _demo(arguments: argparse.Namespace) -> None:
    try:
        from bot.cli.demo import demo
    except ModuleNotFoundError as error:
        raise ConfigError(f'The demo needs {error.name}: run pip install ".[demo]"') from None

    demo(arguments.port)


def _backup(arguments: argparse.Namespace) -> None:
    from bot.store import StorageError
    from bot.store.backup import back_up

    database = load_config().database
    try:
        print(back_up(database, arguments.target))
    except StorageError as error:
        raise ConfigError(f"Cannot back up {database}: {error}.") from None


def _analyse(arguments: argparse.Namespace) -> None:
    from bot.cli.analyse import analyse

    analyse(arguments.file, as_json=arguments.json)
