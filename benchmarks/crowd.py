"""Many open matches on the real process, with turns arriving whether or not it keeps up."""

import asyncio
import gc
import re
from collections import Counter, deque
from random import Random
from time import perf_counter

from msgspec.structs import replace

from benchmarks.stage import ROUND_TRIP, fetch
from bot.chat.controls import Controls
from bot.chat.messages.matches.turn_message import turn_message
from bot.formats import Entry, read_match
from bot.language import ENGLISH
from bot.matches.change import MatchChange
from bot.model import MatchUpdate, Preferences, Terms
from bot.model.post import OldTurn, Post
from bot.rules import Dice
from bot.rules.actions import Forfeit, Move
from bot.rules.dice import throw
from bot.store import Db, post_rows
from tests.loopback import Bot, Discord, Players
from tests.loopback.entrants import Entrants
from tests.loopback.seating import begin, leave, write
from tests.loopback.world import Channel, User
from tests.samples import DATA

MATCHES, _CHANNELS_A_SERVER = 10_000, 10
_FINISHED = 600  # a report is worked out only once, so these must outlast the load
_BY_HAND = Preferences(auto_roll=False, auto_play=False)


class Crowd:
    def __init__(self, discord: Discord, bot: Bot, seed: int, matches: int = MATCHES) -> None:
        self.discord, self.bot, self.rng = discord, bot, Random(seed)
        self._open = matches
        self.idle: deque[Players] = deque()
        self.finished: list[Players] = []
        self.cup = Entrants(discord, discord.add_channel(discord.add_guild()), 128)
        self.actions = 0
        self.fetched: Counter[str] = Counter()
        self._automatic = 0  # turns that the bot made by itself, and that are yet to be counted

    async def arrive(self) -> float:
        """Seat everyone, with a board in each channel, and time the bot's start."""
        await write(self.bot.database, self._seat)
        began = perf_counter()
        await self.bot.start()
        ready = perf_counter() - began
        gc.collect()
        gc.disable()  # this process's collections take up to 0.3 s, and would be timed as the bot's
        return ready

    async def play(self, rate: int, seconds: float) -> list[float]:
        """The bot's own share of each reply, in milliseconds. A turn may take several."""
        replies: list[float] = []
        due = began = perf_counter()
        async with asyncio.TaskGroup() as turns:
            while due < began + seconds:
                turns.create_task(self._turn(self.idle.popleft(), replies))
                due += self.rng.gammavariate(1 + self._automatic, 1 / rate)
                self._automatic = 0
                await asyncio.sleep(due - perf_counter())
        return replies

    async def browse(self, label: str) -> None:
        """Ask for one report or replay after another, until cancelled."""
        for players in self.finished:
            await fetch(players, label, seat=int(label == "Report"), poll=0.05)
            self.fetched[label] += 1
        raise SystemExit(f"Every {label} was made before the load ended: use fewer --seconds.")

    async def _turn(self, players: Players, replies: list[float]) -> None:
        while interaction := players.act():
            seconds = (await interaction).seconds
            replies.append(1000 * ((seconds or self.discord.deadline) - ROUND_TRIP))
            self.actions += '"draft"' not in interaction.data["custom_id"]
            if (answer := interaction.answer) is not interaction.clicked:
                told = len(re.findall("played|cannot move", answer.content)) if answer else 0
                self._automatic += max(told - 1, 0)
                break
        if not players.finished:
            self.idle.append(players)

    def _seat(self, db: Db) -> None:
        discord, rng = self.discord, self.rng
        records = (read_match(file.read_bytes()) for file in sorted(DATA.glob("selfplay/*.mat")))
        games = [game.entries for record in records for game in record.games]
        for number in range(self._open + _FINISHED):
            if number % _CHANNELS_A_SERVER == 0:
                guild_id = discord.add_guild()
            channel, users = discord.add_channel(guild_id), [discord.add_user(), discord.add_user()]
            is_open = number < self._open
            game = rng.choice(games)
            stop = rng.randrange(1, len(game)) if is_open else len(game)
            change = _follow(db, channel, users, game[:stop], rng)
            if not is_open and not change.live.match.over:
                change.apply(Forfeit(0, "conceded"))
            live, outbox = change.live, change.outbox
            posted = turn_message(
                ENGLISH, MatchUpdate(live, outbox), outbox.events[-1:], change.tx.moment
            )
            body = {"content": posted.text, "components": Controls(posted.rows).to_components()}
            outbox.message_id = discord.add_message(channel, False, body, {}).id
            if not live.match.over:
                turn = OldTurn(outbox.events[-1:], has_controls=True, keeps_picture=False)
                post_rows.add(db, Post(turn, live.id, live.venue, outbox.message_id))
            leave(change)
            players = Players(discord, channel, users, rng.random(), taps=0.002, doubles=0.02)
            (self.idle if is_open else self.finished).append(players)


def _follow(
    db: Db, channel: Channel, users: list[User], entries: list[Entry], rng: Random
) -> MatchChange:
    """A match that has gone as these entries did, so that its positions are those of real play."""
    rolls = deque(entry.situation.dice for entry in entries if entry.situation.dice)
    rolls[0] = tuple(sorted(rolls[0], reverse=entries[0].action.seat == 0))

    def scripted(secret: str, number: int, seed: int) -> Dice:
        return rolls.popleft() if rolls else throw(secret, number, seed)

    change = begin(db, channel, users, Terms(25), rng, scripted)
    live = change.live
    players = live.players
    live.players = [replace(player, preferences=_BY_HAND) for player in players]
    for entry in entries:
        blocked = entry.action == Move(entry.action.seat, ())
        if entry is entries[-1] and blocked:
            live.players = players
        if isinstance(entry.action, Move) and not live.match.situation.dice:
            change.apply(change.roll(entry.action.seat))
        if entry is entries[-1]:
            live.players = players
        if not blocked:  # that passes by itself
            change.apply(entry.action)
    return change
