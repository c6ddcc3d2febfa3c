"""Discord's gateway: hello, identify, ready, heartbeats and resuming, for each shard."""

import asyncio
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web
from msgspec import json

from tests.loopback import world
from tests.loopback.world import BOT

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
REQUEST_MEMBERS = 8


class Session:
    """One shard's numbered events, which outlive its connection so that it can resume."""

    def __init__(self, session_id):
        self.id, self.sequence = session_id, 0
        self.backlog = deque(maxlen=500)
        self.outbox = self.transport = None

    def dispatch(self, name, data):
        self.sequence += 1
        event = json.encode({"op": DISPATCH, "t": name, "s": self.sequence, "d": data})
        self.backlog.append((self.sequence, event))
        self.outbox.put_nowait(event)


class Gateway:
    def __init__(self, discord, shards):
        self.discord, self.shards = discord, shards
        self.sessions = {}  # by shard
        self.identified = []  # what each IDENTIFY said
        self.resumes = 0

    def dispatch(self, guild_id, name, data):
        """With no session, the event is lost."""
        if session := self.sessions.get(self._shard(guild_id)):
            session.dispatch(name, data)

    def drop(self, resumable=True):
        for session in self.sessions.values():
            session.transport.abort()
        if not resumable:
            self.sessions.clear()

    async def serve(self, request):
        socket, outbox = web.WebSocketResponse(), asyncio.Queue()
        with suppress(ConnectionError):
            await socket.prepare(request)
            writer = asyncio.create_task(_write(socket, outbox))
            outbox.put_nowait(json.encode({"op": HELLO, "d": {"heartbeat_interval": 1000}}))
            try:
                async for frame in socket:
                    if frame.type is WSMsgType.TEXT:
                        await self._hear(json.decode(frame.data), socket, outbox, request.transport)
            finally:
                writer.cancel()
        return socket

    async def _hear(self, heard, socket, outbox, transport):
        op, data = heard["op"], heard["d"]
        if op == HEARTBEAT:
            outbox.put_nowait(json.encode({"op": ACK}))
        elif op == REQUEST_MEMBERS:  # nobody is found, so the bot keeps the names that it has
            chunk = {"members": [], "chunk_index": 0, "chunk_count": 1, "nonce": data["nonce"]}
            guild_id = int(data["guild_id"])
            self.dispatch(guild_id, "GUILD_MEMBERS_CHUNK", chunk | {"guild_id": str(guild_id)})
        elif data["token"] != self.discord.token:
            await socket.close(code=4004)
        elif op == IDENTIFY and data["shard"][1] < self.shards:
            await socket.close(code=4011)
        elif op == IDENTIFY:
            self.identified.append(data)
            session = self.sessions[data["shard"][0]] = Session(str(len(self.identified)))
            session.outbox, session.transport = outbox, transport
            self._ready(session, data["shard"])
        elif session := {known.id: known for known in self.sessions.values()}.get(
            data["session_id"]
        ):
            self.resumes += 1
            session.outbox, session.transport = outbox, transport
            for sequence, event in session.backlog:
                if sequence > data["seq"]:
                    outbox.put_nowait(event)
            session.dispatch("RESUMED", {})
        else:
            outbox.put_nowait(json.encode({"op": INVALID_SESSION, "d": False}))

    def _ready(self, session, shard):
        guilds = {g: held for g, held in self.discord.guilds.items() if self._shard(g) == shard[0]}
        ready = {
            "user": BOT.json(),
            "application": {"id": str(BOT.id), "flags": 0},
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.discord.gateway_url,
            "shard": shard,
        }
        session.dispatch("READY", ready)
        for guild_id in guilds.keys() - self.discord.unavailable:
            session.dispatch("GUILD_CREATE", self.guild(guild_id))

    def guild(self, guild_id):
        channels = self.discord.guilds[guild_id]
        return {
            "id": str(guild_id),
            "name": "Club",
            "unavailable": False,
            "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": world.PERMISSIONS}],
            "members": [BOT.member()],
            "channels": [channel.json() for channel in channels if not channel.parent_id],
            "threads": [channel.json() for channel in channels if channel.parent_id],
        }

    def _shard(self, guild_id):
        return (guild_id >> 22) % self.shards


async def _write(socket, outbox):
    with suppress(ConnectionError):
        while True:
            await socket.send_frame(await outbox.get(), WSMsgType.TEXT)
