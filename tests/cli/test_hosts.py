"""What differs from one host's machine to another."""

import logging
import shutil
import ssl
import subprocess
from pathlib import Path

import aiohttp
import pytest

from bot.cli import main
from bot.client import BackgammonBot

ROOT = Path(__file__).parents[2]


def test_a_certificate_error_at_boot_ends_with_a_status_that_is_restarted(monkeypatch, tmp_path):
    async def login(self, token):
        raise aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError())

    monkeypatch.setattr(BackgammonBot, "login", login)
    monkeypatch.setattr(logging.getLogger("discord.app_commands.tree"), "filters", [])
    monkeypatch.setattr("sys.argv", ["backgammon-bot"])
    monkeypatch.setenv("DISCORD_TOKEN", "unused")
    monkeypatch.setenv("BACKGAMMON_DATABASE", "bot.db")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="certificate"):  # an exit with words has status 1
        main()


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_checkout_with_windows_settings_keeps_the_start_script_runnable(tmp_path):
    def git(*arguments):
        subprocess.run(["git", "-c", "core.autocrlf=true", *arguments], cwd=tmp_path, check=True)

    shutil.copy(ROOT / ".gitattributes", tmp_path)
    script = Path(shutil.copy(ROOT / "deploy" / "docker-start.sh", tmp_path))
    git("init", "--quiet")
    git("add", ".")
    script.unlink()
    git("checkout-index", "--all", "--force")
    assert b"\r" not in script.read_bytes()
