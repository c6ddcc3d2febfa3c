"""The part of Discord's REST API that the bot uses."""

import asyncio
from functools import partial
from time import monotonic, perf_counter

from aiohttp import web
from msgspec import Struct, json

from tests.loopback.faults import respond
from tests.loopback.world import (
    AUTOCOMPLETE,
    BOT,
    CLICK,
    COMMAND,
    EPHEMERAL,
    MOST_FOLLOW_UPS,
    ApiError,
    Channel,
    Interaction,
    User,
)

NEW_MESSAGE, THINKING, DEFER, UPDATE, CHOICES = 4, 5, 6, 7, 8
_ANSWERS = {
    COMMAND: (NEW_MESSAGE, THINKING),
    CLICK: (NEW_MESSAGE, THINKING, DEFER, UPDATE),
    AUTOCOMPLETE: (CHOICES,),
}
_ROUTES = {
    "answer": "POST /interactions/{interaction}/{token}/callback",
    "me": "GET /users/@me",
    "application": "GET /oauth2/applications/@me",
    "gateway": "GET /gateway/bot",
    "sync": "PUT /applications/{application}/commands",
    "follow_up": "POST /webhooks/{application}/{token}",
    "original": "GET /webhooks/{application}/{token}/messages/@original",
    "edit_original": "PATCH /webhooks/{application}/{token}/messages/@original",
    "edit_follow_up": "PATCH /webhooks/{application}/{token}/messages/{message}",
    "member": "GET /guilds/{guild}/members/{user}",
    "thread_member": "GET /channels/{channel}/thread-members/{user}",
    "channel": "GET /channels/{channel}",
    "post": "POST /channels/{channel}/messages",
    "edit": "PATCH /channels/{channel}/messages/{message}",
    "thread": "POST /channels/{channel}/messages/{message}/threads",
}


class Call(Struct):
    body: dict
    files: dict
    interaction: Interaction | None
    channel: Channel | None
    message_id: int
    user_id: int


class Rest:
    def __init__(self, discord):
        self.discord = discord

    def routes(self):
        for name, route in _ROUTES.items():
            method, path = route.split()
            yield web.route(method, f"/api{path}", self._serve, name=name)

    def me(self, call):
        return BOT.json()

    def application(self, call):
        blank = dict.fromkeys(["name", "description", "verify_key"], "")
        flags = {"icon": None, "bot_public": True, "bot_require_code_grant": False}
        return {"id": str(BOT.id), "owner": BOT.json(), **blank, **flags} | self.discord.application

    def gateway(self, call):
        discord = self.discord
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        shards = discord.gateway.shards
        return {"url": discord.gateway_url, "shards": shards, "session_start_limit": limit}

    def member(self, call):
        return User(call.user_id, "Member").member()

    def thread_member(self, call):
        if not (joined := call.channel.members.get(call.user_id)):
            raise ApiError(404, 10007)
        return {
            "id": call.channel.id,
            "user_id": call.user_id,
            "join_timestamp": joined,
            "flags": 0,
        }

    def channel(self, call):
        return _permitted(call).json()

    def sync(self, call):
        offered = {str(kind) for command in call.body for kind in command["integration_types"]}
        if offered - self.discord.application["integration_types_config"].keys():
            raise ApiError(400, 50035)
        self.discord.commands = {
            command["name"]: command | {"id": str(number), "application_id": str(BOT.id)}
            for number, command in enumerate(call.body, 1)
        }
        return list(self.discord.commands.values())

    def answer(self, call):
        interaction, kind, data = call.interaction, call.body["type"], call.body.get("data") or {}
        if interaction and interaction.seconds is not None:
            raise ApiError(400, 40060)
        if not interaction or interaction.closed.is_set():
            raise ApiError(404, 10062)
        if kind not in _ANSWERS[interaction.type]:
            raise ApiError(400, 50035)
        if kind in (NEW_MESSAGE, THINKING):
            interaction.answer = self._send(interaction.channel, data, call.files)
        elif kind == CHOICES:
            interaction.choices = [choice["value"] for choice in data["choices"]]
        else:
            interaction.clicked.change(data, call.files)
            interaction.answer = interaction.clicked
        interaction.seconds = perf_counter() - interaction.sent
        interaction.closed.set()
        about, resource = {"id": str(interaction.id)}, {"type": kind}
        if message := interaction.answer:
            about["response_message_id"], resource["message"] = str(message.id), message.json()
        return {"interaction": about, "resource": resource}

    def follow_up(self, call):
        interaction = _acknowledged(call)
        if interaction.channel.installer and len(interaction.follow_ups) == MOST_FOLLOW_UPS:
            raise ApiError(400, 40094)
        interaction.follow_ups.append(
            sent := self._send(interaction.channel, call.body, call.files)
        )
        return sent.json()

    def edit_follow_up(self, call):
        interaction = _acknowledged(call)
        clicked = interaction.clicked if self.discord.clickers_may_edit else None
        for message in (interaction.answer, clicked, *interaction.follow_ups):
            if message and message.id == call.message_id:
                message.change(call.body, call.files)
                return message.json()
        raise ApiError(404, 10008)

    def original(self, call):
        return _acknowledged(call).answer.json()

    def edit_original(self, call):
        _acknowledged(call).answer.change(call.body, call.files)
        return self.original(call)

    def post(self, call):
        channel, nonce = _permitted(call), call.body.get("nonce")
        enforced = nonce and call.body.get("enforce_nonce")
        if len(str(nonce)) > 25:
            raise ApiError(400, 50035)
        first = next((m for m in channel.messages if enforced and m.nonce == nonce), None)
        return (first or self._send(channel, call.body, call.files)).json()

    def edit(self, call):
        message = _message(call)
        message.change(call.body, call.files)
        return message.json()

    def thread(self, call):
        discord, message = self.discord, _message(call)
        if message.id in discord.channels:
            raise ApiError(400, 160004)
        thread = discord.add_thread(message)
        discord.gateway.dispatch(thread.guild_id, "THREAD_CREATE", thread.json())
        return thread.json()

    def _send(self, channel, body, files):
        return self.discord.add_message(
            channel, bool(body.get("flags", 0) & EPHEMERAL), body, files
        )

    async def _serve(self, request):
        if not (delay := self.discord.round_trip / 2):
            return await self._receive(request)
        await asyncio.sleep(delay)
        response = await self._receive(request)
        await asyncio.sleep(delay)
        return response

    async def _receive(self, request):
        discord, path, route = self.discord, request.match_info, request.match_info.route.name
        try:
            body, files = _unpack(request.headers, await request.read(), discord.keeps_files)
        except ConnectionError:  # the bot died in mid-request
            return web.Response()
        interaction = discord.interactions.get(path.get("token"))
        channel = discord.channels.get(int(path.get("channel", 0)))
        call = Call(
            body, files, interaction, channel, int(path.get("message", 0)), int(path.get("user", 0))
        )
        where = interaction.channel if interaction else channel
        fault = next((fault for fault in discord.faults if fault.strikes(route, where)), None)
        response = self._perform(route, request, call) if fault and fault.arrived else None
        if fault and (spoilt := await fault.spoil(request, interaction)) is not None:
            return spoilt
        perform = partial(self._perform, route, request, call)
        signed, now = "Authorization" in request.headers, monotonic() + discord.skipped
        for wait in discord.waits:
            perform = partial(wait.apply, route, signed, now, perform)
        if response is None and channel and discord.rate_limits:
            return discord.rate_limits.apply(route, channel, perform)
        return perform() if response is None else response

    def _perform(self, route, request, call):
        discord = self.discord
        discord.requests[route] += 1
        try:
            signed = request.headers.get("Authorization") == f"Bot {discord.token}"
            if not signed and "token" not in request.match_info:
                raise ApiError(401, 0)
            return respond(getattr(self, route)(call))
        except ApiError as error:
            status, code = error.args
            discord.errors[route, code] += 1
            return respond({"code": code, "message": "Refused"}, status)


def _unpack(headers, data, keep):
    """The JSON and the files. Split by hand, as aiohttp's reader spools each file to disk."""
    _, multipart, boundary = headers.get("Content-Type", "").partition("boundary=")
    if not multipart:
        return json.decode(data or b"{}"), {}
    parts = [part.split(b"\r\n\r\n", 1) for part in data.split(f"--{boundary}".encode())[1:-1]]
    files = {
        head.split(b'filename="')[1].split(b'"')[0].decode(): content[:-2] if keep else None
        for head, content in parts[1:]
    }
    return json.decode(parts[0][1]), files


def _acknowledged(call):
    if not call.interaction or call.interaction.seconds is None:
        raise ApiError(404, 10015)
    return call.interaction


def _permitted(call):
    if not call.channel:
        raise ApiError(404, 10003)
    if call.channel.installer or call.channel.hidden:
        raise ApiError(403, 50001)
    if call.channel.forbidden:
        raise ApiError(403, 50013)
    if call.channel.locked:
        raise ApiError(403, 160005)
    return call.channel


def _message(call):
    for message in reversed(_permitted(call).messages):
        if message.id == call.message_id:
            return message
    raise ApiError(404, 10008)
