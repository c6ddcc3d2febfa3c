"""The loopback Discord: its servers and channels, and what users do in them."""

import asyncio
import secrets
import socket
from collections import Counter, deque
from functools import partial

from aiohttp import web

from tests.loopback.gateway import Gateway
from tests.loopback.rest import Rest
from tests.loopback.world import (
    AUTOCOMPLETE,
    BOT,
    CLICK,
    COMMAND,
    Channel,
    Interaction,
    Message,
    Upload,
    User,
    new_id,
)

TOKEN_PREFIX = "interaction-token-"
_RECENT_MESSAGES, _RECENT_INTERACTIONS = 4, 10_000


class Discord:
    """Each interaction is sent at once. Await it for its answer and `seconds`.

    With `history=False` only the latest messages and interactions are kept, so that memory stays
    flat under load. Pictures and other files are kept only with `files=True`.
    """

    def __init__(self, *, shards=1, deadline=3.0, history=True, files=False):
        self.token = f"bot-token-{secrets.token_hex(8)}"
        self.deadline, self.keeps_history, self.keeps_files = deadline, history, files
        self.gateway = Gateway(self, shards)
        self.guilds, self.channels, self.commands = {}, {}, {}
        self.interactions = {}  # by token
        self.uploads = {}  # by ID
        self.faults, self.waits = [], []
        self.skipped = 0  # the seconds that `Bot.hurry` has moved the clocks on
        self.clickers_may_edit = True  # a message that they did not post; it is not documented
        self.application = {"integration_types_config": {"0": {}, "1": {}}}  # its settings
        self.unavailable = set()  # servers that are having an outage
        self.round_trip = 0  # seconds
        self.rate_limits = None
        self.requests = Counter()  # by route
        self.errors = Counter()  # by route and Discord's code, injected ones aside

    async def __aenter__(self):
        app = web.Application(client_max_size=25 << 20)
        app.add_routes([web.get("/gateway", self.gateway.serve), *Rest(self).routes()])
        app.router.add_get("/uploads/{id}", self._download)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        listener = socket.create_server(("127.0.0.1", 0))
        self.port = listener.getsockname()[1]
        self.gateway_url = f"ws://127.0.0.1:{self.port}/gateway"
        await web.SockSite(self._runner, listener, backlog=1024).start()
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def add_user(self, name=None):
        user_id = new_id()
        return User(user_id, name or f"Player {(user_id - BOT.id) >> 22}")

    def add_guild(self):
        """A server's ID. Servers added one after another are on successive shards."""
        self.guilds[guild_id := new_id()] = []
        return guild_id

    def add_channel(self, guild_id=None):
        """By default in the first server."""
        guild_id = guild_id or next(iter(self.guilds), None) or self.add_guild()
        self.guilds[guild_id].append(channel := self._channel(new_id(), guild_id))
        return channel

    def add_visited_channel(self, installer, in_server=False):
        """A friend's DM, or a server without the bot, where one user has installed it."""
        channel = self._channel(new_id(), new_id() if in_server else 0)
        channel.installer = installer
        return channel

    def add_own_dm(self):
        """The bot's DM with someone who shares a server with it, and has installed it too."""
        return self._channel(new_id(), 0)

    def add_private_thread(self, parent, users):
        thread = self._channel(new_id(), parent.guild_id, parent.id)
        thread.members = {user.id: "2020-01-01T00:00:00+00:00" for user in users}
        self.guilds[parent.guild_id].append(thread)
        return thread

    def lock(self, thread, locked=True):
        thread.locked = locked
        self.gateway.dispatch(thread.guild_id, "THREAD_UPDATE", thread.json())

    def shut_out(self, channel, *users):
        channel.shut_out = users
        self.gateway.dispatch(channel.guild_id, "CHANNEL_UPDATE", channel.json())

    def hide(self, channel):
        """Take View Channel from the bot."""
        channel.hidden = True
        self.gateway.dispatch(channel.guild_id, "CHANNEL_UPDATE", channel.json())

    def set_outage(self, guild_id, down):
        if down:
            self.unavailable.add(guild_id)
            self.gateway.dispatch(guild_id, "GUILD_DELETE", {"id": guild_id, "unavailable": True})
        else:
            self.unavailable.remove(guild_id)
            self.gateway.dispatch(guild_id, "GUILD_CREATE", self.gateway.guild(guild_id))

    def add_thread(self, message):
        return self._channel(message.id, message.channel.guild_id, message.channel.id)

    def add_message(self, channel, private, body, files):
        versions = deque(maxlen=None if self.keeps_history else 1)
        message = Message(new_id(), channel, private, versions, body.get("nonce"))
        message.change(body, files)
        if not private:
            channel.messages.append(message)
        return message

    def slash(self, user, channel, name, /, **options):
        if channel.installer:
            assert user == channel.installer, "only the installer sees the commands"
            assert 1 in self.commands[name]["integration_types"], f"/{name} is not offered here"
        return self._interact(COMMAND, user, channel, self._command(name, options))

    def autocomplete(self, user, channel, name, /, **options):
        """The last option is the one being typed."""
        data = self._command(name, options)
        given = data["options"][0]["options"] if " " in name else data["options"]
        given[-1]["focused"] = True
        return self._interact(AUTOCOMPLETE, user, channel, data)

    def click(self, user, message, control, *values):
        """Use a control of the message, or the button with this label; `values` are a menu's."""
        if isinstance(control, str):
            (control,) = (
                offered for offered in message.controls if offered.get("label") == control
            )
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        data |= {"values": values} if values else {}
        return self._interact(CLICK, user, message.channel, data, message)

    def _channel(self, channel_id, guild_id, parent_id=None):
        messages = deque(maxlen=None if self.keeps_history else _RECENT_MESSAGES)
        self.channels[channel_id] = Channel(channel_id, guild_id, messages, parent_id)
        return self.channels[channel_id]

    def _command(self, name, options):
        name, _, verb = name.partition(" ")
        command = self.commands[name]
        offered = command["options"]
        if verb:
            (offered,) = (each["options"] for each in offered if each["name"] == verb)
        types = {option["name"]: option["type"] for option in offered}
        files = {k: self._attach(v) for k, v in options.items() if isinstance(v, Upload)}
        options = options | {option: file["id"] for option, file in files.items()}
        users = {str(value.id): value for value in options.values() if isinstance(value, User)}
        given = [
            {"name": k, "type": types[k], "value": str(v.id) if isinstance(v, User) else v}
            for k, v in options.items()
        ]
        return {
            "id": command["id"],
            "name": name,
            "type": 1,
            "options": [{"name": verb, "type": 1, "options": given}] if verb else given,
            "resolved": {
                "attachments": {file["id"]: file for file in files.values()},
                "users": {key: user.json() for key, user in users.items()},
                "members": {key: user.member() for key, user in users.items()},
            },
        }

    def _attach(self, upload):
        self.uploads[key := str(new_id())] = upload.data
        url = f"http://127.0.0.1:{self.port}/uploads/{key}"
        return {
            "id": key,
            "filename": "file",
            "size": len(upload.data),
            "url": url,
            "proxy_url": url,
        }

    async def _download(self, request):
        return web.Response(body=self.uploads[request.match_info["id"]])

    def _interact(self, kind, user, channel, data, clicked=None):
        number = new_id()
        token = f"{TOKEN_PREFIX}{number}"
        self.interactions[token] = made = Interaction(
            number, token, kind, user, channel, data, clicked
        )
        if not self.keeps_history and len(self.interactions) > _RECENT_INTERACTIONS:
            del self.interactions[next(iter(self.interactions))]
        asyncio.get_running_loop().call_later(self.deadline, made.closed.set)
        send = partial(self.gateway.dispatch, channel.guild_id, "INTERACTION_CREATE", made.json())
        if self.round_trip:
            asyncio.get_running_loop().call_later(self.round_trip / 2, send)
        else:
            send()
        return made
