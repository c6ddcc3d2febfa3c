"""Whatever anyone throws at two matches, in whatever order, the records and the boards agree."""

import asyncio
import os
from contextlib import AsyncExitStack
from functools import reduce
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.language import ENGLISH
from bot.model import DAY
from bot.render import describe_board
from bot.rules import CHECKERS, Match, legal_plays
from bot.store import match_rows, outbox_rows
from tests.simulated import controls, labels, names, open_club

LONG = bool(os.getenv("LONG_TESTS"))

PLACE, WHO, CHOICE = st.integers(0, 1), st.integers(0, 3), st.integers(0, 999)
COMMANDS = st.sampled_from(
    [
        *((name, {}) for name in ("roll", "double", "take", "drop", "accept", "decline")),
        *((name, {}) for name in ("board", "resign", "cancel", "claim", "abort", "hint")),
        *(("resign", {"offer": win}) for win in ("single", "gammon", "backgammon")),
        *(("move", {"play": play}) for play in ("24/18 13/8", "8/5 6/5", "bar/20", "6/off", "?")),
        ("challenge", {"time": 300}),
    ]
)
SLOW_OR_ELSEWHERE = {"Report", "Replay", "Play in a thread"}
OTHER_PLAYERS = {
    "Claim the match",
    "Withdraw",
    *(f"Stop rolling for {name}" for name in ("White", "Black", "me")),
}


def records(db):
    """All that a refusal must leave alone. Timers are left out, since they run by themselves."""
    queries = ["* FROM log", "* FROM seats", "* FROM standings", "id, snapshot, tally FROM matches"]
    # A held challenge is kept only for its refusal's Play in a thread.
    queries.append("id, status FROM challenges WHERE status != 'held'")
    return [db.execute(f"SELECT {query}").fetchall() for query in queries]


def newest_in(db, channel_id):
    sql = "SELECT max(id) FROM matches WHERE channel_id = ?"
    live = match_rows.by_id(db, db.execute(sql, (channel_id,)).fetchone()[0])
    return live, match_rows.log(db, live.id)


class TwoMatches(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.loop, self.stack = asyncio.Runner(), AsyncExitStack()
        self.run = self.loop.run
        folder = Path(self.stack.enter_context(TemporaryDirectory()))
        self.club = club = self.run(self.stack.enter_async_context(open_club(folder / "bot.db")))
        self.channels = [club.channel, club.guild.create_text_channel("other")]
        role = club.guild.create_role("Mod", permissions=discord.Permissions(manage_messages=True))
        self.people = [club.white, club.black, club.watcher, club.join("Mod", roles=[role])]
        # Old messages keep their buttons, as they do when the bot is busy.
        club.env.inject_error("PATCH", "/channels/*/messages/*", status=404, times=10**6)

    def teardown(self):
        with self.loop:
            self.run(self.stack.aclose())  # which checks that every interaction was answered

    @initialize(length=st.sampled_from([1, 3, 5]), dice=st.randoms(use_true_random=True))
    def start(self, length, dice):
        for channel, terms in zip(self.channels, ({}, {"length": length}), strict=True):
            opening = tuple(dice.sample(range(1, 7), 2))
            self.run(self.club.start(opening, channel=channel, time=300, **terms))
        self.club.script.extend((dice.randint(1, 6), dice.randint(1, 6)) for _ in range(200))

    @rule(at=PLACE, choices=st.lists(CHOICE, min_size=1, max_size=4))
    def play_properly(self, at, choices):
        channel = self.channels[at]
        for choice in choices:
            if not (live := self.live(at)):
                assert not self.run(self.club.start(channel=channel, time=300)).ephemeral
                continue
            now, user = live.match.situation, self.awaited(live)
            if live.match.offer:
                asked = user.slash(channel, "decline" if choice % 3 else "accept")
            elif now.doubled:
                asked = user.slash(channel, "take" if choice % 3 else "drop")
            elif now.dice:
                plays = legal_plays(now.position, now.dice)
                asked = user.slash(channel, "move", play=str(plays[choice % len(plays)]))
            else:
                asked = user.slash(
                    channel, "double" if now.may_double and choice % 8 == 7 else "roll"
                )
            assert not self.run(asked).ephemeral

    @rule(at=PLACE, who=WHO, command=COMMANDS)
    def command(self, at, who, command):
        name, options = command
        user = self.people[-1 if name == "abort" else who]  # nobody else is offered it
        self.judge(at, user, user.slash(self.channels[at], name, **options), name == "abort")

    @rule(at=PLACE, who=st.none() | WHO, age=st.sampled_from([0, 0, 1, 2, 9]), choice=CHOICE)
    def click(self, at, who, age, choice):
        """By default, the player who is called on."""
        live = self.live(at)
        user = self.awaited(live) if live and who is None else self.people[who or 0]
        seen = [m for m in self.channels[at].history(viewer=user) if controls(m)]
        message = seen[-1 - age % len(seen)]
        offered = [c for c in controls(message) if c.get("label") not in SLOW_OR_ELSEWHERE]
        if not offered:
            return
        control = offered[choice % len(offered)]
        to, choices = control["custom_id"], control.get("options")
        if choices:
            asked = user.select(message, [choices[choice % len(choices)]["value"]], custom_id=to)
        else:
            asked = user.click(message, custom_id=to)
        result = self.judge(at, user, asked)
        if live and f"[{live.id},{live.step}," not in to:
            assert self.live(at).step == live.step, f"the stale {to} acted"
        elif live and who is None and control.get("label") not in OTHER_PLAYERS:
            assert not result.ephemeral or message.flags.ephemeral, result.response.content

    @rule(seconds=st.sampled_from([100, 240, 400, 2 * DAY]))
    def wait(self, seconds):
        self.run(self.club.env.advance_time(seconds))

    @rule(seconds=st.sampled_from([0, DAY]))
    def restart(self, seconds):
        before = self.read(records)[:-1]  # challenges expire meanwhile
        self.run(self.club.restart(down_for=seconds))
        assert self.read(records)[:-1] == before

    @invariant()
    def the_log_replays_to_the_board_that_is_shown(self):
        for channel in self.channels:
            live, log = self.read(newest_in, channel.id)
            match = reduce(Match.after, (line.action for line in log), Match.to(live.terms.length))
            assert match == live.match
            position = match.situation.position
            assert sum(position.mine) == sum(position.theirs) == CHECKERS
            assert min(*position.mine, *position.theirs) >= 0

            outbox = self.read(outbox_rows.load, live.id)
            assert outbox.shown_step == live.step == len(log)
            (newest,) = (m for m in channel.history() if m.id == outbox.message_id)
            if "Undo" not in labels(newest):  # a draft is drawn with its steps made
                cancelled = match.over and not match.result
                assert newest.attachments[0].description in [
                    describe_board(
                        ENGLISH,
                        match.situation,
                        names=names(live),
                        viewer=v,
                        result=match.result,
                        cancelled=cancelled,
                    )
                    for v in (0, 1)
                ]

    def judge(self, at, user, asked, may_act=False):
        before, live = self.read(records), self.live(at)
        result = self.run(asked)
        assert "went wrong" not in result.response.content
        spectator = live and live.seat_of(user.id) is None and not may_act
        if "I ask whenever" in result.response.content:
            return result
        if result.ephemeral:
            assert self.read(records) == before, result.response.content
        elif spectator:
            assert self.live(at).match == live.match
        return result

    def read(self, job, *arguments):
        return self.run(self.club.database.read(job, *arguments))

    def live(self, at):
        return self.run(self.club.live(self.channels[at]))

    def awaited(self, live):
        user_id = live.players[live.match.awaited].user_id
        return next(user for user in self.people if user.id == user_id)


TestTwoMatches = TwoMatches.TestCase
TestTwoMatches.settings = settings(
    max_examples=60 if LONG else 6,
    stateful_step_count=100 if LONG else 40,
    phases=[Phase.generate],  # shrinking would take minutes, with a bot to start for each try
    suppress_health_check=list(HealthCheck),
)
