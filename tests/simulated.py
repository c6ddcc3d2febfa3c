"""The real bot in simcord, with a server to play in, and the checks that simcord leaves out."""

import json
import re
import shutil
from collections import deque
from contextlib import asynccontextmanager
from functools import cache, partial
from random import Random
from time import perf_counter
from unittest.mock import patch

import discord
import emoji
import simcord
from jsonschema_rs import Draft202012Validator
from msgspec.structs import replace

from bot.client import create_bot
from bot.engine import Engine
from bot.formats import read_position
from bot.jobs import sending
from bot.language import ENGLISH
from bot.matches.change import MatchChange
from bot.rules import Position, dice, legal_plays
from bot.store import match_rows, outbox_rows


def controls(message):
    """A message's buttons and menus, as Discord received them."""
    rows = (row if isinstance(row, dict) else row.to_dict() for row in message.components)
    return [control for row in rows for control in row["components"]]


def labels(message):
    return [control["label"] for control in controls(message) if "label" in control]


def options(message):
    return {o["label"]: o["value"] for c in controls(message) for o in c.get("options", [])}


async def pick(player, message, label):
    """Choose the option with this label, from whichever of the message's menus has it."""
    for control in controls(message):
        for option in control.get("options", []):
            if option["label"] == label:
                return await player.select(
                    message, [option["value"]], custom_id=control["custom_id"]
                )
    raise AssertionError(f"No menu offers {label}")


def names(live):
    return tuple(player.name for player in live.players)


def refusal(result):
    """The words of a private answer."""
    assert result.ephemeral, result.response.content
    return result.response.content


class Club:
    def __init__(self, env, make_bot, script):
        self.env, self._make_bot, self.script = env, make_bot, script
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("backgammon")
        self.white, self.black, self.watcher = map(self.join, ("White", "Black", "Watcher"))

    @property
    def bot(self):
        return self.env.bot

    @property
    def database(self):
        return self.bot.app.service.database

    def join(self, name, **member):
        return self.guild.add_member(self.env.create_user(name), **member)

    def last(self, channel=None):
        """The newest public message."""
        return (channel or self.channel).history(viewer=self.watcher)[-1]

    def pinged(self):
        """Whom the newest message sent by the bot was allowed to notify."""
        sent = [r.json.get("data", r.json) for r in self.env.http_requests if r.method == "POST"]
        return [int(user) for user in sent[-1]["allowed_mentions"].get("users", [])]

    async def live(self, channel=None):
        return await self.database.read(match_rows.in_channel, (channel or self.channel).id)

    async def outbox(self, channel=None):
        return await self.database.read(outbox_rows.load, (await self.live(channel)).id)

    async def played(self):
        """Every match on record, oldest first."""
        sql = "SELECT id FROM matches ORDER BY id"
        return await self.database.read(
            lambda db: [match_rows.by_id(db, *row) for row in db.execute(sql).fetchall()]
        )

    def message(self, sent, channel=None):
        """A message as it stands now."""
        return next(each for each in (channel or self.channel).history() if each.id == sent.id)

    async def to_act(self, channel=None):
        live = await self.live(channel)
        user_id = live.players[live.match.situation.to_act].user_id
        return simcord.MemberActor(self.env, self.guild, _user(self.env, user_id))

    async def start(self, *throws, channel=None, players=None, **terms):
        """Start a match. Unless `throws` say otherwise, its challenger opens with 3-1."""
        channel, (first, second) = channel or self.channel, players or (self.white, self.black)
        self.script.extend(throws or [(3, 1)])
        await first.slash(channel, "challenge", opponent=second, **terms)
        return await second.click(self.last(channel), label=self.bot.language.say("Accept"))

    async def arrange(self, position=None, channel=None, turns=(5, 5), **situation):
        """Set the board, and have the player to act repost it."""
        live = await self.live(channel)
        if position:
            is_id = isinstance(position, str)
            situation["position"] = (
                read_position(position).position if is_id else Position.of(*position)
            )
        now = replace(live.match.situation, **{"dice": None, "turn": 0} | situation)
        live.match = replace(live.match, situation=now, turns=turns)

        def save(tx):
            change = MatchChange(tx, live)
            change.outbox.events = [replace(change.outbox.events[-1], match=live.match)]
            change.save()

        with self.env._bot_scope():
            await self.bot.app.service.run(save)
        await (await self.to_act(channel)).slash(channel or self.channel, "board")

    async def win(self, winner, loser, channel=None, **terms):
        """A quick single game between these two, won by one point."""
        await self.start(channel=channel, players=(winner, loser), **terms)
        await self.arrange(({1: 1, 3: 1}, {6: 3}), channel, dice=(6, 5))
        return await winner.slash(channel or self.channel, "move", play="3/off 1/off")

    async def play_out(self, seed, channel=None):
        """Finish the match with slash commands, at random."""
        rng, channel = Random(seed), channel or self.channel
        while live := await self.live(channel):
            now, player = live.match.situation, await self.to_act(channel)
            if now.doubled:
                result = await player.slash(channel, rng.choice(["take", "take", "drop"]))
            elif now.dice:
                play = rng.choice(legal_plays(now.position, now.dice))
                result = await player.slash(channel, "move", play=str(play))
            else:
                doubles = now.may_double and rng.random() < 0.04
                result = await player.slash(channel, "double" if doubles else "roll")
            assert not result.ephemeral, result.response.content

    async def dispatch(self, event, *arguments):
        with self.env._bot_scope():
            self.bot.dispatch(event, *arguments)
        await self.env.settle()

    async def deny(self, channel, player, denied=True):
        """Shut a player out of a channel, as a moderator would, or let them back in."""
        role = self.guild.create_role("bot", permissions=discord.Permissions(manage_roles=True))
        self.env.backend.get_member(self.guild.id, self.bot.user.id).role_ids.append(role.id)
        with self.env._bot_scope():
            member = await self.bot.get_guild(self.guild.id).fetch_member(player.id)
            await self.bot.get_channel(channel.id).set_permissions(member, view_channel=not denied)
        self.env.backend.http_requests.pop()  # a moderator's request, not one of the bot's
        await self.env.settle()

    async def restore(self, backup):
        await self.bot.wind_down()
        path = self.database.path
        for file in path.parent.glob(f"{path.name}*"):
            file.unlink()
        shutil.copy(backup, path)
        await self.restart()

    async def restart(self, down_for=0, **how):
        await self.bot.wind_down()
        self.env.backend.advance_clock(down_for)
        await self.env.restart_bot(self._make_bot(**how))


def _user(env, user_id):
    return simcord.UserHandle(env, env.backend.get_user(user_id))


@asynccontextmanager
async def open_club(database, *, engine=False, real_dice=False, language=ENGLISH, shared=None):
    script, rng = deque(), Random(0)

    def throw(secret, number, seed):
        return script.popleft() if script else (rng.randint(1, 6), rng.randint(1, 6))

    def make_bot(posts_a_second=10**6):  # simcord's clock stands still while tests play
        made = Engine()
        made.available &= engine
        with patch.dict(sending.A_SECOND, dict.fromkeys(sending.A_SECOND, posts_a_second)):
            thrown = dice.throw if real_dice else throw
            return create_bot(database, engine=made, throw=thrown, language=language)

    # Not simcord.run, which must end in the context that it began in, as a fixture does not.
    env = simcord.Env(make_bot(), settle_timeout=9)
    env._settle_internal = partial(env._settle_internal, idle=0.001)  # not 51 ms a click
    await env.start()
    waits = _time_acknowledgements(env)
    try:
        club = Club(env, make_bot, script)
        await env.settle()
        yield club
    finally:
        await env.bot.wind_down()
        await env.shutdown()
    env.raise_errors()
    assert len(waits) == len(env.backend.interactions), "an interaction was left unanswered"
    assert max(waits, default=0) < 3, "Discord would have given up on an interaction"
    for request in env.http_requests:
        _check_limits(request.json)
        if shared:
            _check_schema(request, shared)


def _time_acknowledgements(env):
    began, waits = {}, []
    env._register_dispatch_observer(lambda record: began.update({record.id: perf_counter()}))

    class Log(list):
        def append(self, request):
            super().append(request)
            found = re.match(r"/interactions/(\d+)/", request.path)
            if found and int(found[1]) in began:
                waits.append(perf_counter() - began.pop(int(found[1])))

    env.backend.http_requests = Log(env.backend.http_requests)
    return waits


def _check_limits(value):
    if isinstance(value, list):
        for item in value:
            _check_limits(item)
    elif isinstance(value, dict):
        if "description" in value and "name" in value:  # a command, or one of its options
            assert re.fullmatch(r"[-_a-z0-9]{1,32}", value["name"])
            assert 1 <= len(value["description"]) <= 100
        if value.get("emoji"):
            assert emoji.is_emoji(value["emoji"]["name"])
        assert all(len(str(choice["value"])) <= 100 for choice in value.get("choices", []))
        _check_limits(list(value.values()))


def _check_schema(request, shared):
    if request.json is not None:
        call = f"{request.method} {request.path}"
        validators = [v for route, v in _validators(shared).items() if re.fullmatch(route, call)]
        assert validators, f"no schema for {call}"
        validators[0].validate(_as_discord_reads_it(request.json))


def _as_discord_reads_it(value, key=None):
    # discord.py sends some IDs as numbers, which Discord takes though its schemas say text.
    if isinstance(value, list):
        return [_as_discord_reads_it(item, key) for item in value]
    if isinstance(value, dict):
        file_id = {"id": str(value["id"])} if "filename" in value else {}
        return {name: _as_discord_reads_it(item, name) for name, item in value.items()} | file_id
    return (
        str(value) if isinstance(value, int) and value >= 10**14 and "value" not in key else value
    )


@cache
def _validators(shared):
    spec = json.loads((shared / "discord-openapi-subset.json").read_text(encoding="utf-8"))
    return {
        re.sub(r"\{\w+\}", "[^/]+", route): Draft202012Validator({**schema, "$defs": spec["$defs"]})
        for route, schema in spec["routes"].items()
    }
