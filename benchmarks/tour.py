"""Two players and a moderator who use every command and control, timing each to its answer."""

import asyncio
import json
from random import Random
from time import perf_counter

from msgspec.structs import replace

from benchmarks.stage import milliseconds
from bot.formats import read_match, write_mat
from tests import words
from tests.loopback import Discord, Players, until, world
from tests.loopback.world import Channel, Interaction, Message, User
from tests.samples import DATA

# These answer at once, and have so many milliseconds to finish.
FINISHED_WITHIN = {
    "/hint": 1000,
    "HintAddress": 1000,
    "AnalysePosition": 1000,
    "OpenReport": 1000,
    "Replay": 1000,  # of a long game; replay_wait.py times usual ones
    "/analyse": 5000,
}


def kind(control: dict) -> str:
    return json.loads(control["custom_id"])[0]


class Tour:
    """`times` gathers milliseconds by the command's name, or the kind of the control's address."""

    def __init__(self, discord: Discord, times: dict[str, list[float]]) -> None:
        self.discord, self.times = discord, times
        self.channel: Channel = discord.add_channel(discord.add_guild())
        *self.users, self.watcher = (discord.add_user() for _ in range(3))

    @property
    def board(self) -> Message:
        return next(message for message in reversed(self.channel.messages) if message.controls)

    @property
    def mover(self) -> User:
        return next(user for user in self.users if user.id == words.called(self.board)[0])

    @property
    def waiter(self) -> User:
        return next(user for user in self.users if user is not self.mover)

    def offers(self, label: str) -> bool:
        return any(control.get("label") == label for control in self.board.controls)

    async def time(self, interaction: Interaction) -> Message:
        data = interaction.data
        verbs = [option["name"] for option in data.get("options", []) if option["type"] == 1]
        name = kind(data) if "custom_id" in data else " ".join([f"/{data['name']}", *verbs])
        name += " autocomplete" * (interaction.type == world.AUTOCOMPLETE)
        self.times[name].append(await milliseconds(interaction))
        if name in FINISHED_WITHIN and (name != "/analyse" or data["options"]):
            await until(lambda: interaction.answer.files, name, every=0.002)
            self.times[f"{name}, finished"].append(1000 * (perf_counter() - interaction.sent))
        await asyncio.sleep(0.08)  # for any messages that follow the answer
        return interaction.answer

    async def slash(self, user: User, name: str, /, **options: object) -> Message:
        return await self.time(self.discord.slash(user, self.channel, name, **options))

    async def suggest(self, user: User, name: str, /, **options: object) -> list[str]:
        await self.time(asked := self.discord.autocomplete(user, self.channel, name, **options))
        return asked.choices

    async def click(self, user: User, message: Message, what: str, *values: str) -> Message:
        """Use the control with this label, or the last with this kind of address."""
        fitting = [c for c in message.controls if what in (kind(c), c.get("label"))]
        if not fitting:
            raise SystemExit(f"No {what} under: {message.content}")
        values = values or tuple(option["value"] for option in fitting[-1].get("options", [])[:1])
        return await self.time(self.discord.click(user, message, fitting[-1], *values))

    async def send(self, user: User, message: Message, *address: object) -> Message:
        """For a control that only a longer list, or a rarer turn, would show."""
        control = {"custom_id": json.dumps(address), "type": 2}
        return await self.time(self.discord.click(user, message, control))

    async def move(self) -> None:
        user = self.mover
        await self.slash(user, "roll")
        if plays := await self.suggest(user, "move", play=""):
            await self.slash(user, "move", play=plays[0])

    async def start(self, **terms: object) -> None:
        await self.slash(self.users[0], "challenge", opponent=self.users[1], **terms)
        await self.slash(self.users[1], "accept")

    async def whole_game(self, seed: int) -> None:
        await until(lambda: self.channel.messages and "⏰" in self.board.content, "time to run out")
        await self.click(self.mover, self.board, "Claim")  # the message calls on the one who waits
        await self.click(self.users[0], self.board, "Rematch")
        players = Players(self.discord, self.channel, self.users, seed, taps=0.2, doubles=0)
        while not players.finished:
            await self.time(players.act())
        await asyncio.sleep(1)  # as a person would: the report is made in the background
        user, end = self.users[0], self.board
        for what in ("Replay", "Download", "VerifyDice"):
            await self.click(user, end, what)
        report = await self.click(user, end, "OpenReport")
        await self.click(user, await self.click(user, report, "ReportMistake"), "ReportSummary")

    async def cube_and_offers(self) -> None:
        await self.start(length=25, rated=False)
        await self.slash(self.mover, "hint")
        for by_button in (False, True):
            for answer in ("drop", "take"):  # after a take the game goes on, and the taker doubles
                while not self.offers("Double"):
                    await self.move()
                if by_button:
                    await self.click(self.mover, self.board, "Double")
                    await self.click(self.mover, self.board, "TurnCube")
                    if answer == "drop":
                        await self.click(self.mover, self.board, "Drop")
                    await self.click(self.mover, self.board, "TurnCube")
                else:
                    await self.slash(self.mover, "double")
                    await self.slash(self.mover, answer)
        while not self.offers("Keep rolling"):
            await self.move()
        await self.click(user := self.mover, self.board, "Keep rolling")
        await self.click(user, self.board, "StopRolling")
        at = json.loads(self.board.controls[0]["custom_id"])[1]
        await self.click(self.mover, await self.send(user, self.board, "More", at), "ShowBoard")
        await self.suggest(self.mover, "resign", offer="")
        await self.click(self.mover, await self.slash(self.mover, "resign"), "MakeOffer")
        await self.click(self.mover, self.board, "Refuse")
        await self.slash(self.waiter, "claim")
        await self.slash(self.waiter, "board")
        await self.send(self.waiter, self.board, "Retired")
        await self.suggest(self.mover, "resume", match="")
        await self.slash(self.mover, "resume")
        await self.click(self.watcher, await self.slash(self.watcher, "games"), "GamesPage")
        await self.click(self.watcher, await self.slash(self.watcher, "challenge"), "MoveToThread")
        await self.click(self.watcher, self.board, "CallOff")
        await self.slash(self.watcher, "abort")
        await self.start()
        await self.slash(self.waiter, "cancel")
        await self.click(self.mover, self.board, "Accept")
        await self.start()
        await self.click(self.mover, await self.slash(self.mover, "resign"), "Concede")
        await self.slash(user, "challenge")
        await self.slash(user, "decline")

    async def records(self) -> None:
        user = self.users[0]
        await self.click(user, await self.slash(user, "leaderboard"), "Wins")
        await self.click(user, await self.slash(user, "stats"), "OpenProgress")
        await self.click(user, listed := await self.slash(user, "history"), "OpenRecord")
        await self.send(user, listed, "HistoryPage", user.id, 0)
        for verb in ("void", "restore"):
            (match, *_) = await self.suggest(self.watcher, f"correct {verb}", player=user, match="")
            await self.slash(
                self.watcher, f"correct {verb}", player=user, match=match, reason="Why"
            )
        for verb in ("exclude", "include"):
            await self.slash(self.watcher, f"correct {verb}", player=user, reason="Why")

    async def learning(self, seed: int) -> None:
        user = self.users[0]
        await self.click(user, await self.slash(user, "rules"), "HelpPage")
        await self.slash(user, "help")
        position = await self.slash(user, "position", id="0PPgATDgc/ABMA:cAkTAAAAAAAA")
        await self.click(user, position, "AnalysePosition")
        await self.click(user, position, "PutToChannel")
        record = read_match(Random(seed).choice(sorted(DATA.glob("selfplay/*.mat"))).read_bytes())
        file = world.Upload(write_mat(replace(record, games=record.games[:1])))
        await self.click(user, await self.slash(user, "analyse", file=file), "ClaimSide")
        await self.slash(user, "analyse")
        await self.send(user, await self.slash(user, "drill"), "NextDrill")

        await self.click(user, await self.send(user, position, "FirstGame"), "Start")
        await until(lambda: self.offers("Hint"), "the computer's play")
        await self.click(user, self.board, "HintAddress")
        await self.click(user, self.board, "SetTutor")
        at = json.loads(self.board.controls[0]["custom_id"])[1]
        await self.send(user, self.board, "Overrule", at)
        await self.slash(self.watcher, "abort")

    async def tournament(self) -> None:
        owner, (first, second) = self.watcher, self.users
        await self.slash(owner, "tournament create", name="Cup", format="round-robin")
        await until(lambda: self.offers("Join"))
        overview, others = self.board, [self.discord.add_user() for _ in range(3)]
        for user in (first, second, *others):
            await self.click(user, overview, "Join")
        await self.click(others[0], overview, "Leave")
        await self.click(owner, overview, "Start")
        await self.suggest(owner, "tournament show", name="")
        shown = await self.slash(owner, "tournament show")
        await self.click(first, shown, "MyMatch")
        await self.send(
            first, shown, "TournamentPage", json.loads(shown.controls[0]["custom_id"])[1], 0
        )
        everywhere = self.discord.channels.values()
        invitation, *_ = await until(
            lambda: [
                message
                for thread in everywhere
                for message in thread.messages
                if thread.parent_id == self.channel.id and f"<@{first.id}>" in message.content
            ]
        )
        await self.click(first, invitation, "Ready")
        await self.slash(owner, "tournament extend", by=86_400)
        asked = await self.slash(owner, "tournament award", winner=first)
        await self.click(owner, asked, "AwardMatch")
        await self.slash(owner, "tournament take-back", winner=first)
        asked = await self.slash(owner, "tournament remove", player=others[1])
        await self.click(owner, asked, "RemovePlayer")
        await self.slash(second, "tournament withdraw")
        await self.click(owner, await self.slash(owner, "tournament call-off"), "CallOffTournament")

    async def settings(self) -> None:
        user = self.users[0]
        panel = await self.slash(user, "settings")
        for what in ("SetPreference", "SetTheme"):
            await self.click(user, panel, what)
        server = await self.click(user, panel, "OpenServerSettings")
        await self.click(user, server, "SetChannels", str(self.channel.id))
        await self.click(user, server, "SetServerSwitch")
        puzzle = await self.click(user, server, "OpenPuzzleSettings")
        await self.click(user, puzzle, "SetPuzzleChannel", str(self.channel.id))
        await self.click(user, puzzle, "StopPuzzlePosts")
        await self.click(user, await self.slash(user, "forget-me"), "EraseMe")
