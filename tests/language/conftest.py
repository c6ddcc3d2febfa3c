"""The bot in the pseudo-language, watched for English."""

import asyncio
import logging
import sys

import discord
import pytest

from bot import client
from bot.engine import Engine
from bot.render import gif, lettering, replay
from tests.language.pseudo import escaped, pseudo_language
from tests.practice import engine_in_this_process  # noqa: F401
from tests.simulated import open_club

_NEVER_SHOWN = {"custom_id", "value", "filename", "url", "nonce", "allowed_mentions"}


@pytest.fixture(scope="package")
def lang(tmp_path_factory):
    return pseudo_language(tmp_path_factory.mktemp("catalog") / "pseudo.po")


@pytest.fixture(scope="package")
def nothing_drawn_yet():
    """Empties the pictures' caches, in which words from other tests would go unseen."""
    for name, module in list(sys.modules.items()):
        if name.startswith("bot.render."):
            for each in vars(module).values():
                if hasattr(each, "cache_clear"):
                    each.cache_clear()


@pytest.fixture
def drawn(monkeypatch, nothing_drawn_yet):
    """Every line that is drawn or measured, with replays drawn in this process to be seen."""
    lines, as_drawn = [], lettering.as_drawn
    monkeypatch.setattr(lettering, "as_drawn", lambda line: lines.append(line) or as_drawn(line))
    monkeypatch.setattr(replay, "_in_worker", lambda *job: asyncio.to_thread(gif.encode_part, *job))
    monkeypatch.setattr(client, "warm_up", lambda: None)  # it draws in English, for nobody
    return lines


@pytest.fixture
async def club(request, tmp_path, caplog, lang, drawn, engine_in_this_process):  # noqa: F811
    """Like the usual `club`, but it fails on any English that was sent or drawn.

    Its members have Greek names, and its watcher is an administrator.
    """
    marker = request.node.get_closest_marker("club")
    wishes = marker.kwargs if marker else {}
    if wishes.get("engine") and not Engine().available:
        pytest.skip("needs the engine extra")
    async with open_club(tmp_path / "bot.db", language=lang, **wishes) as club:
        role = club.guild.create_role("Ω", permissions=discord.Permissions(administrator=True))
        club.white, club.black = club.join("Λευκή"), club.join("Μαύρος")
        club.watcher = club.join("Θεατής", roles=[role])
        yield club
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    # Discord translates the commands' own descriptions, so `test_catalog` checks those.
    sent = [each.json for each in club.env.http_requests if not each.path.endswith("/commands")]
    assert escaped(_texts(sent)) == {}
    assert escaped(drawn) == {}


def _texts(value):
    """Every text in a request, other than those that only programs read."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts([item for key, item in value.items() if key not in _NEVER_SHOWN])
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item)
