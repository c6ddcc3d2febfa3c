"""Loaded first by a bot under test and its workers: they can reach only the loopback server."""

import os
import signal
import sys
import time
from datetime import timedelta

# A worker inherits no port, and so can reach nothing at all.
PORT = int(os.environ.get("LOOPBACK_PORT", 0))
SKIPPED_SECONDS, FROZEN_SECONDS = 10, 360

_LOOKUPS = {"socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo"}
_SENDS = {"socket.connect", "socket.sendto", "socket.sendmsg"}
_WATCHED = {"socket.getaddrinfo", *_LOOKUPS, *_SENDS}


def _fence(event, arguments):
    if event in _WATCHED:
        address = arguments[1] if event in _SENDS else arguments[:2]
        if address is not None and (not PORT or address != ("127.0.0.1", PORT)):
            raise PermissionError(f"A bot under test may not reach {address}")


def _skip(number, _):
    seconds = SKIPPED_SECONDS if number == signal.SIGUSR1 else FROZEN_SECONDS
    monotonic, utcnow = time.monotonic, discord.utils.utcnow
    time.monotonic = lambda: monotonic() + seconds
    discord.utils.utcnow = lambda: utcnow() + timedelta(seconds=seconds)


sys.addaudithook(_fence)
if PORT:
    signal.signal(signal.SIGUSR1, _skip)
    signal.signal(signal.SIGUSR2, _skip)

    import discord
    from discord.gateway import DiscordWebSocket
    from discord.http import Route
    from yarl import URL

    Route.BASE = f"http://127.0.0.1:{PORT}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://127.0.0.1:{PORT}/gateway")
