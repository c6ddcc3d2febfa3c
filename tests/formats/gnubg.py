"""GNU Backgammon, as the judge of what is written and the source of what is read."""

import os
import shutil
import subprocess

import pytest


def run_gnubg(script, folder):
    """What GNU Backgammon prints as it runs this Python in `folder`, with its default settings."""
    if not (gnubg := shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")):
        pytest.skip("needs GNU Backgammon")
    (folder / "script.py").write_text(script)
    run = subprocess.run(
        [gnubg, "-t", "-q", "-r", "-p", "script.py"],
        cwd=folder,
        env={**os.environ, "HOME": str(folder), "LC_ALL": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        timeout=60,
        check=True,
    )
    return run.stdout.decode(errors="replace")
