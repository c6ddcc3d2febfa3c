import os
import stat

import pytest

from bot.config import ConfigError, clean_token, load_config, save_token

TOKEN = "MTA.abc-DEF_123"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("DISCORD_", "BACKGAMMON_"))]:
        monkeypatch.delenv(name)
    return tmp_path


@pytest.mark.parametrize(
    "line",
    [
        f"DISCORD_TOKEN={TOKEN}",
        f"\ufeffDISCORD_TOKEN={TOKEN}\r\n",
        f"export DISCORD_TOKEN = '{TOKEN}'  # mine",
        f"discord_token=Bot {TOKEN} ",
        f"DISCORD_TOKEN=“{TOKEN}”",
        f"DISCORD_TOKEN=<{TOKEN}>",
    ],
)
def test_a_token_as_people_save_it(folder, line):
    (folder / ".env").write_bytes(line.encode())
    assert clean_token(load_config().token) == TOKEN
    assert TOKEN not in repr(load_config())


def test_the_environment_wins_and_empty_settings_are_defaults(folder, monkeypatch):
    default = load_config()
    (folder / ".env").write_text("DISCORD_TOKEN=old\nBACKGAMMON_DATABASE=\n")
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert (load_config().token, load_config().database) == (TOKEN, default.database)
    monkeypatch.chdir(folder.parent)
    assert load_config().database == default.database


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("A=1".encode("utf-16"), "UTF-8"),
        (b"BACKGAMMON_ENGINE_WORKERS=lots", "from 0 to 16"),
        (rb'BACKGAMMON_DATABASE="C:\bots\new.db"', "Remove the quotes"),
    ],
)
def test_bad_settings_name_the_cause(folder, saved, cause):
    (folder / ".env").write_bytes(saved)
    with pytest.raises(ConfigError, match=cause):
        load_config()


@pytest.mark.parametrize("home", ["~", "$HOME", "${HOME}"])
def test_the_home_folder_in_a_path(folder, monkeypatch, home):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder / "me"))
    (folder / ".env").write_text(f"BACKGAMMON_DATABASE={home}/games.db")
    assert load_config().database == folder / "me" / "games.db"


def test_a_saved_token_is_private_and_keeps_the_other_settings(folder):
    (folder / ".env").write_text("\ufeffDISCORD_TOKEN=\nBACKGAMMON_ENGINE_WORKERS=2\n", "utf-8")
    saved = save_token(TOKEN)
    assert (load_config().token, load_config().engine_workers) == (TOKEN, 2)
    assert os.name == "nt" or stat.S_IMODE(saved.stat().st_mode) == 0o600
