"""A turn: rolling, moving by text or by taps, the cube, and seeing the board."""

from contextlib import suppress

from discord import Interaction, app_commands

from bot.rules import Draft, RuleError, complete_play
from bot.rules.actions import Double, Drop, Roll, Take
from bot.store import StorageError
from bot.store.records import Table
from bot.tables import RefusedError, archive, finding, intents, playing
from bot.ui.controls import MOST_OPTIONS
from bot.ui.message import update, whisper
from bot.ui.turn import position_ids, private_board, turn_message
from bot.ui.turn_controls import Focus, unspell
from bot.ui.venue import request
from cogs.base import click, slash
from cogs.table import TableCog


class Turns(TableCog):
    @slash("roll", "Roll the dice")
    async def roll(self, interaction: Interaction) -> None:
        table, seat = await self.seated(interaction)
        now = table.match.situation
        if now.dice and now.turn == seat:  # they were rolled automatically, or before
            await self.courier.reply(interaction, table)
        else:
            await self.act(interaction, intents.roll)

    @slash("move", "Play your roll, such as 13/8 6/5")
    @app_commands.describe(play="Each checker's start and landing point, such as 13/8 6/5")
    async def move(self, interaction: Interaction, play: str) -> None:
        await self.act(interaction, intents.typed(play))

    @move.autocomplete("play")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        with suppress(RefusedError, RuleError, StorageError):
            table, seat = await self.seated(interaction)
            match = table.match
            plays = complete_play(typed, match.situation.position, match.dice_for(seat))
            # Discord sometimes submits a choice's name, so the name is the value.
            names = map(str, plays[:MOST_OPTIONS])
            return [app_commands.Choice(name=name, value=name) for name in names]
        return []

    @slash("double", "Offer to double the stake, before you roll")
    async def double(self, interaction: Interaction) -> None:
        await self.act(interaction, intents.plain(Double))

    @slash("take", "Take the double and play on")
    async def take(self, interaction: Interaction) -> None:
        await self.act(interaction, intents.plain(Take))

    @slash("drop", "Drop the double and lose this game")
    async def drop(self, interaction: Interaction) -> None:
        await self.act(interaction, intents.plain(Drop))

    @slash("board", "Show the board again")
    async def board(self, interaction: Interaction) -> None:
        table = await self.database.read(finding.open_table, request(interaction))
        seat = table.seat_of(interaction.user.id)
        if seat in (table.match.awaited, table.match.situation.to_act):
            await self.courier.reply(interaction, table, position_ids(table))
            return
        turns = await self.database.read(archive.recent_turns, table)
        viewer = table.match.awaited if seat is None else seat
        reader = await self.reader(interaction)
        await whisper(interaction, private_board(table, viewer, reader.preferences, turns))

    @click("roll")
    async def roll_clicked(self, interaction: Interaction, *at: str) -> None:
        table = await self.room.do(playing.act, request(interaction, *at), intents.roll)
        if all(isinstance(event.action, Roll) for event in table.unshown):
            await self.courier.update(interaction, table)
        else:  # the turn went on by itself, and only a new message can ping
            await self.courier.reply(interaction, table)

    @click("draft")
    async def draft(
        self, interaction: Interaction, match: str, step: str, moves: str, swap: str
    ) -> None:
        table, seat = await self.seated(interaction, match, step)
        now = table.match.situation
        if seat != now.to_act:
            raise RefusedError("It is not your turn: those buttons are your opponent's.")
        draft = Draft.of(now.position, now.dice, unspell(moves)) if now.dice else None
        await self._focus(interaction, table, Focus(draft, smaller_first=swap == "1"))

    @click("pick")
    async def pick(self, interaction: Interaction, match: str, step: str, moves: str) -> None:
        table, seat = await self.seated(interaction, match, step)
        if table.players[seat].preferences.confirm_menu:
            await self.draft(interaction, match, step, moves, "0")
        else:
            await self.play(interaction, match, step, moves)

    @click("play")
    async def play(self, interaction: Interaction, match: str, step: str, moves: str) -> None:
        await self.act(interaction, intents.tapped(unspell(moves)), match, step)

    @click("ask")
    async def ask(self, interaction: Interaction, match: str, step: str, what: str) -> None:
        table, seat = await self.seated(interaction, match, step)
        doubling = what == "double"
        table.match.after(Double(seat) if doubling else Drop(seat))  # ask only what could be done
        await self._focus(interaction, table, Focus(asking="double" if doubling else "drop"))

    @click("double")
    async def double_clicked(self, interaction: Interaction, *at: str) -> None:
        await self.act(interaction, intents.plain(Double), *at)

    @click("take")
    async def take_clicked(self, interaction: Interaction, *at: str) -> None:
        await self.act(interaction, intents.plain(Take), *at)

    @click("drop")
    async def drop_clicked(self, interaction: Interaction, *at: str) -> None:
        await self.act(interaction, intents.plain(Drop), *at)

    async def _focus(self, interaction: Interaction, table: Table, focus: Focus) -> None:
        await update(interaction, turn_message(table, table.story, self.room.moment(), focus))
