"""What the loopback server holds, and each thing's form in Discord's API."""

import asyncio
from collections import deque
from itertools import count
from time import perf_counter

from msgspec import Struct, field

EPHEMERAL = 1 << 6
COMMAND, CLICK, AUTOCOMPLETE = 2, 3, 4
PERMISSIONS = str(309237746688 | 1 << 31)  # what the invitation asks for, and using commands
ATTACH_AND_EMBED, VIEW_CHANNEL = str(3 << 14), str(1 << 10)


class ApiError(Exception):
    """An HTTP status, and one of Discord's error codes."""


class User(Struct, frozen=True):
    id: int
    name: str
    bot: bool = False

    def json(self):
        names = {"username": self.name, "discriminator": "0"}
        return {"id": str(self.id), "avatar": None, "bot": self.bot, **names}

    def member(self):
        return {"user": self.json(), "roles": [], "flags": 0, "permissions": PERMISSIONS}


class Upload(Struct, frozen=True):
    """A file given to a command."""

    data: bytes


BOT = User(1 << 56, "Backgammon", bot=True)
MOST_FOLLOW_UPS = 5  # where the bot is not a member
new_id = count(BOT.id + (1 << 22), 1 << 22).__next__


class Channel(Struct, eq=False):
    id: int
    guild_id: int
    messages: deque  # the public ones, oldest first
    parent_id: int | None = None  # of a thread
    forbidden: bool = False  # the bot has lost its permissions here
    locked: bool = False  # a thread that takes no post or edit
    members: dict | None = None  # of a private thread: when each user's ID was let in
    installer: User | None = None  # if set, the bot is not here, and only they have its commands
    hidden: bool = False  # from the bot, which is then told false overwrites
    shut_out: tuple = ()  # the users who are denied View Channel
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def json(self):
        common = {"id": str(self.id), "guild_id": str(self.guild_id), "name": "backgammon"}
        if not self.guild_id:
            return {"id": str(self.id), "type": 1, "recipients": [(self.installer or BOT).json()]}
        if not self.parent_id:
            denied = [(self.guild_id, 0)] if self.hidden else [(u.id, 1) for u in self.shut_out]
            overwrites = [
                {"id": str(target), "type": kind, "allow": "0", "deny": VIEW_CHANNEL}
                for target, kind in denied
            ]
            return common | {"type": 0, "position": 0, "permission_overwrites": overwrites}
        since = {"archive_timestamp": "2026-01-01T00:00:00+00:00", "auto_archive_duration": 10080}
        return common | {
            "type": 11 if self.members is None else 12,
            "parent_id": str(self.parent_id),
            "owner_id": str(BOT.id),
            "message_count": 0,
            "member_count": 0,
            "thread_metadata": {"archived": False, "locked": self.locked, **since},
        }


class Message(Struct, eq=False):
    id: int
    channel: Channel
    private: bool
    versions: deque  # its text and controls, as sent and after each edit
    nonce: str | None = None
    content: str = ""
    components: list = []
    files: dict = {}  # by name; None in place of the bytes unless the server keeps them

    @property
    def controls(self):
        return [control for row in self.components for control in row["components"]]

    def change(self, body, files):
        content, rows = body.get("content", self.content), body.get("components", self.components)
        addresses = [control["custom_id"] for row in rows for control in row["components"]]
        if (
            len(content or "") > 2000
            or max([len(rows), *(len(row["components"]) for row in rows)]) > 5
            or len(set(addresses)) < len(addresses)
            or any(len(address) > 100 for address in addresses)
        ):
            raise ApiError(400, 50035)
        self.content, self.components = content or "", rows
        self.files = files if "attachments" in body else self.files | files
        self.versions.append((self.content, addresses))
        if not self.private:
            self.channel.changed.set()

    def json(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": BOT.json(),
            "content": self.content,
            "components": self.components,
            "flags": EPHEMERAL * self.private,
            "attachments": [
                {"id": str(self.id), "filename": name, "size": 1, "url": "", "proxy_url": ""}
                for name in self.files
            ],
        }


class Interaction(Struct, eq=False):
    """Awaiting one gives it back once it is acknowledged, or its deadline has passed."""

    id: int
    token: str
    type: int
    user: User
    channel: Channel
    data: dict
    clicked: Message | None
    sent: float = field(default_factory=perf_counter)
    seconds: float | None = None  # until it was acknowledged; None if it never was
    answer: Message | None = None
    choices: list | None = None  # of an autocomplete
    follow_ups: list = []
    closed: asyncio.Event = field(default_factory=asyncio.Event)

    def __await__(self):
        yield from self.closed.wait().__await__()
        return self

    @property
    def public(self):
        """Whether the answer was there for all to see: a refusal is not."""
        return bool(self.answer and not self.answer.private)

    def json(self):
        return {
            "id": str(self.id),
            "application_id": str(BOT.id),
            "type": self.type,
            "token": self.token,
            "version": 1,
            "channel": self.channel.json(),
            "attachment_size_limit": 10 << 20,
            "data": self.data,
            **self._place(),
        } | ({"message": self.clicked.json()} if self.clicked else {})

    def _place(self):
        guild_id, installer = self.channel.guild_id, self.channel.installer
        owners = {"1": str(installer.id)} if installer else {"0": str(guild_id)}
        if not (guild_id or installer):
            owners["1"] = str(self.user.id)
        allowed = ATTACH_AND_EMBED if installer else "0" if self.channel.forbidden else PERMISSIONS
        where = (
            {"context": 0, "guild_id": str(guild_id), "member": self.user.member()}
            if guild_id
            else {"context": 2 if installer else 1, "user": self.user.json()}
        )
        return where | {"authorizing_integration_owners": owners, "app_permissions": allowed}
