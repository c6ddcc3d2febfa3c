"""Saving a simulated server beside its database, so that a later release can play on in it."""

import json
import shutil
import sqlite3
from contextlib import closing
from unittest.mock import patch

import simcord

from tests.simulated import controls


async def save(club, path):
    """Stop the bot, and write its database to `path` and what Discord holds to a `.jsonl`."""
    await club.bot.wind_down()
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(club.database.path)) as db:
        db.execute("PRAGMA page_size = 512")  # most tables are nearly empty
        db.execute("VACUUM INTO ?", (str(path),))
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA journal_mode = WAL")  # or it would be taken for a restored backup
    lines = (json.dumps(row, separators=(",", ":")) + "\n" for row in _rows(club))
    path.with_suffix(".jsonl").write_text("".join(lines), encoding="utf-8")


def _rows(club):
    backend = club.env.backend
    yield "time", club.guild.id, backend.clock.elapsed
    for user in backend.users.values():
        if user.id > club.watcher.id:
            yield "member", user.id, user.name
    for channel in backend.channels.values():
        if channel.id != club.channel.id:
            yield "channel", channel.id, channel.name, channel.parent_id
        for message in simcord.ChannelHandle(club.env, club.guild, channel).history():
            if not (message.flags.ephemeral or message.is_system()):
                buttons = {c["label"]: c["custom_id"] for c in controls(message) if "label" in c}
                yield "message", message.id, channel.id, message.content.split("\n")[0], buttons


class SavedClub:
    """A saved server's members and channels by name, and its messages as they were saved."""

    def __init__(self, club):
        self.club, self._backend = club, club.env.backend
        self.members, self.channels, self.first_lines = {}, {}, {}

    @classmethod
    async def restore(cls, club, path):
        """Put what was saved into a new club, and start the bot on a copy of the database."""
        saved = cls(club)
        await club.bot.wind_down()
        shutil.copyfile(path, club.database.path)
        for line in path.with_suffix(".jsonl").read_text(encoding="utf-8").splitlines():
            kind, saved_id, *facts = json.loads(line)
            with patch.object(club.env.backend, "snowflake", return_value=saved_id):
                getattr(saved, f"_add_{kind}")(saved_id, *facts)
        await club.restart(down_for=1)  # from then on, no new ID can repeat a saved one
        return saved

    def new_messages(self, channel):
        """The public messages that a channel has had since the bot was started again."""
        public = (m for m in channel.history() if not (m.flags.ephemeral or m.is_system()))
        return [message for message in public if message.id not in self.first_lines]

    def edits(self, message):
        path = f"/channels/{message.channel.id}/messages/{message.id}"
        return sum((r.method, r.path) == ("PATCH", path) for r in self.club.env.http_requests)

    def _add_time(self, guild_id, seconds):
        assert guild_id == self.club.guild.id, "simcord no longer gives the IDs that it did"
        self._backend.advance_clock(seconds)

    def _add_member(self, _, name):
        self.members[name] = self.club.join(name)

    def _add_channel(self, _, name, parent_id):
        backend, guild = self._backend, self.club.guild
        if parent_id:
            made = backend.create_thread(parent_id, name, backend.bot_user.id, broadcast=False)
        else:
            made = backend.create_channel(guild.id, name)
        self.channels[name] = simcord.ChannelHandle(self.club.env, guild, made)

    def _add_message(self, message_id, channel_id, first_line, buttons):
        made = [{"type": 2, "style": 2, "label": k, "custom_id": v} for k, v in buttons.items()]
        rows = [{"type": 1, "components": made[n : n + 5]} for n in range(0, len(made), 5)]
        author = self._backend.bot_user.id
        self._backend.create_message(channel_id, author, first_line, components=rows)
        self.first_lines[message_id] = first_line
