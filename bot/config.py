"""The host's settings, from the environment or `.env`. `.env.example` documents each."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values, set_key
from platformdirs import user_data_path

ENV_FILE = Path(".env")
_ENCODING = "utf-8-sig"  # Notepad may add a byte-order mark
_MOST_WORKERS = 16


class ConfigError(Exception):
    """The host must change something. The message says what, and never holds the token."""


@dataclass(frozen=True)
class Config:
    token: str = field(repr=False)
    database: Path
    engine_workers: int


def load_config() -> Config:
    """Read the settings. One in the environment overrides the same one in `.env`."""
    try:
        saved = dotenv_values(ENV_FILE, encoding=_ENCODING, interpolate=False)
    except UnicodeError:
        raise ConfigError(f"{ENV_FILE.resolve()} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise ConfigError(f"Cannot read {ENV_FILE.resolve()}: {error.strerror}.") from None
    # An empty setting is one left at its default.
    values = {
        key.upper(): value.strip()
        for key, value in (*saved.items(), *os.environ.items())
        if value and value.strip()
    }

    workers = values.get("BACKGAMMON_ENGINE_WORKERS", "1")
    if workers not in map(str, range(_MOST_WORKERS + 1)):
        raise ConfigError(f"BACKGAMMON_ENGINE_WORKERS must be a number from 0 to {_MOST_WORKERS}.")
    database = _database(values.get("BACKGAMMON_DATABASE"))
    return Config(values.get("DISCORD_TOKEN", ""), database, int(workers))


def _database(setting: str | None) -> Path:
    if not setting:
        return user_data_path("backgammon-bot", appauthor=False) / "backgammon.db"
    if not setting.isprintable():
        raise ConfigError(
            "BACKGAMMON_DATABASE has a backslash inside double quotes, where it is an escape."
            " Remove the quotes."
        )
    try:
        return Path(os.path.expandvars(setting)).expanduser().resolve()
    except RuntimeError:
        raise ConfigError(f"BACKGAMMON_DATABASE: there is no such place as {setting}.") from None


def clean_token(pasted: str) -> str:
    """Return the token without the quotes, brackets or "Bot " that get pasted with it."""
    if not (found := re.fullmatch(r"\W*(?:bot\s+)?([\w.-]+)\W*", pasted, re.ASCII | re.IGNORECASE)):
        raise ConfigError("DISCORD_TOKEN is not a token: it should be one word, with no spaces.")
    return found[1]


def save_token(token: str) -> Path:
    """Save the token in `.env`, readable by its owner alone, and return that file's path."""
    try:
        ENV_FILE.touch(mode=0o600)
        ENV_FILE.chmod(0o600)
        set_key(ENV_FILE, "DISCORD_TOKEN", token, quote_mode="never")
    except OSError as error:
        raise ConfigError(f"Cannot write {ENV_FILE.resolve()}: {error.strerror}.") from None
    return ENV_FILE.resolve()
