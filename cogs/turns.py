"""A turn: rolling, moving by text or by taps, the cube, and seeing the board."""

from contextlib import suppress

from discord import Interaction, app_commands

from bot.chat.address import Unknown
from bot.chat.controls import MOST_OPTIONS
from bot.chat.delivery.turns import newest
from bot.chat.languages import language_of
from bot.chat.messages.matches.resign_menu import ShowBoard
from bot.chat.messages.matches.turn_controls import (
    CUBE_ACTIONS,
    AskFirst,
    Focus,
    MatchMove,
    RollDice,
    SetTutor,
    StopRolling,
    TurnCube,
)
from bot.chat.messages.matches.turn_message import position_ids, private_board, turn_message
from bot.chat.messages.practice.tutor_message import Overrule
from bot.chat.replies import edit_clicked, reply_privately
from bot.chat.tutoring import act_or_stop
from bot.chat.venues import request
from bot.chat.worded_error import WordedError
from bot.language import translatable
from bot.matches import RefusedError, intents, lookup, match_log, playing
from bot.model import MatchStep, MatchUpdate
from bot.rules import Draft, RuleError, complete_play
from bot.rules.actions import Drop, Roll, Take
from bot.store import StorageError, match_rows, settings_rows
from cogs.base import Cog, click, slash


class Turns(Cog):
    @slash("roll", translatable("Roll the dice"))
    async def roll(self, interaction: Interaction) -> None:
        current, seat = await self.service.read(lookup.seated_with_outbox, request(interaction))
        now = current.live.match.situation
        if now.dice and now.turn == seat:  # they were rolled automatically, or before
            await self.boards.reply(interaction, current)
        else:
            await self.act(interaction, intents.roll)

    @slash("move", translatable("Play your roll, such as 13/8 6/5"))
    @app_commands.describe(
        play=translatable("Each checker's start and landing point, such as 13/8 6/5")
    )
    async def move(self, interaction: Interaction, play: str) -> None:
        await self.act(interaction, intents.typed(play))

    @move.autocomplete("play")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        with suppress(RefusedError, RuleError, StorageError):
            live, seat = await self.seated(interaction)
            plays = complete_play(typed, live.match.situation.position, live.match.dice_for(seat))
            # Discord sometimes submits a choice's name, so the name is the value.
            names = map(str, plays[:MOST_OPTIONS])
            return [app_commands.Choice(name=name, value=name) for name in names]
        return []

    @slash("double", translatable("Offer to double the stake, before you roll"))
    async def double(self, interaction: Interaction) -> None:
        await self.act(interaction, intents.double)

    @slash("take", translatable("Take the double and play on"))
    async def take(self, interaction: Interaction) -> None:
        await self.act(interaction, intents.plain(Take))

    @slash("drop", translatable("Drop the double and lose this game"))
    async def drop(self, interaction: Interaction) -> None:
        await self.act(interaction, intents.plain(Drop))

    @slash("board", translatable("Show the board again"))
    async def board(self, interaction: Interaction) -> None:
        await self._show_board(interaction)

    async def _show_board(self, interaction: Interaction, at: MatchStep | None = None) -> None:
        """Post the turn again for a player who needs its controls, or show the board privately."""
        lang = language_of(interaction)
        current = await self.service.read(lookup.open_with_outbox, request(interaction, at))
        live = current.live
        seat = live.seat_of(interaction.user.id)
        # Where the bot can only reply, the other player may have no way to ask for the board.
        callers = live.people if live.venue.replies_only else (live.match.situation.to_act,)
        if seat in (live.match.awaited, *callers) or await self.boards.is_held_up(current):
            await self.boards.reply(interaction, current, position_ids(live))
            return
        turns = await self.service.read(match_log.recent_turns, live)
        viewer = live.match.awaited if seat is None else seat
        reader = await self.reader(interaction)
        await reply_privately(
            interaction, private_board(lang, live, viewer, reader.preferences, turns)
        )

    @click
    async def show_board(self, interaction: Interaction, to: ShowBoard) -> None:
        await self._show_board(interaction, to.at)

    @click
    async def unknown_control(self, interaction: Interaction, to: Unknown) -> None:
        lang = language_of(interaction)
        if not await self.service.read(match_rows.in_channel, interaction.channel_id or 0):
            raise WordedError(
                lang.say(
                    "That button is from an older version of me. `/history` has finished matches"
                    " with their reports and replays, `/games` those under way, and `/challenge`"
                    " starts one."
                )
            )
        await self._show_board(interaction)

    @click
    async def roll_clicked(self, interaction: Interaction, to: RollDice) -> None:
        intent = intents.keep_rolling if to.keep_rolling else intents.roll
        if not (
            rolled := await act_or_stop(self.service, self.app.engine, interaction, intent, to.at)
        ):
            return
        if all(
            isinstance(event.action, Roll) and event.lapsed is None
            for event in rolled.outbox.unshown
        ):
            await self.boards.edit_clicked(interaction, rolled)
        else:  # the turn went on by itself, and only a new message can ping
            await self.boards.reply(interaction, rolled)

    @click
    async def stop_rolling(self, interaction: Interaction, to: StopRolling) -> None:
        lang = language_of(interaction)
        await self.service.run(playing.stop_rolling, request(interaction, to.at))
        await reply_privately(
            interaction, lang.say("From your next turn, I ask whenever you could double.")
        )

    @click
    async def move_clicked(self, interaction: Interaction, to: MatchMove) -> None:
        lang = language_of(interaction)
        if to.kind != "draft":
            intent = intents.tapped if to.kind == "play" else intents.picked
            with suppress(intents.UnconfirmedError):
                await self.act(interaction, intent(to.moves), to.at)
                return
        asked = request(interaction, to.at)
        current, seat = await self.service.read(lookup.seated_with_outbox, asked)
        now = current.live.match.situation
        if seat != now.to_act:
            raise WordedError(lang.say("It is not your turn: those buttons are your opponent's."))
        draft = Draft.of(now.position, now.dice, to.moves) if now.dice else None
        await self._focus(interaction, current, Focus(draft, to.first_die))

    @click
    async def ask_first(self, interaction: Interaction, to: AskFirst) -> None:
        asked = request(interaction, to.at)
        current, seat = await self.service.read(lookup.seated_with_outbox, asked)
        current.live.match.after(CUBE_ACTIONS[to.question](seat))  # raises if it is not allowed
        await self._focus(interaction, current, Focus(asking=to.question))

    @click
    async def cube_clicked(self, interaction: Interaction, to: TurnCube) -> None:
        await self.act(interaction, intents.plain(CUBE_ACTIONS[to.choice]), to.at)

    @click
    async def overrule(self, interaction: Interaction, to: Overrule) -> None:
        if to.cube in CUBE_ACTIONS:
            intent = intents.plain(CUBE_ACTIONS[to.cube])
        else:
            intent = intents.tapped(to.moves) if to.moves else intents.roll
        made = await self.service.run(playing.act, request(interaction, to.at), intent)
        await self.boards.reply(interaction, made)

    @click
    async def set_tutor(self, interaction: Interaction, to: SetTutor) -> None:
        asked = request(interaction, to.at)
        await self.service.read(lookup.seated, asked)
        await self.service.database.write(settings_rows.change_player, asked.user_id, tutor=to.on)
        current, _ = await self.service.read(lookup.seated_with_outbox, asked)
        await self._focus(interaction, current, Focus())

    async def _focus(self, interaction: Interaction, current: MatchUpdate, focus: Focus) -> None:
        """Edit the clicked turn to show a draft or a question. The match does not change."""
        lang = language_of(interaction)
        current.outbox.repost = None  # the player is here, so the message need not call them
        events = newest(current.outbox)
        await edit_clicked(
            interaction, turn_message(lang, current, events, self.service.now(), focus)
        )
