"""Tournaments: `/tournament` and its buttons. Whatever is public is posted by their job."""

from contextlib import suppress
from functools import partial

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.chat import access, text, venues
from bot.chat.delivery import tournament_receipts as receipts
from bot.chat.languages import language_of
from bot.chat.message import Message
from bot.chat.replies import edit_clicked, reply, reply_privately
from bot.chat.tournaments import overview, phrases
from bot.chat.tournaments.invitation import Ready, invitation_message
from bot.chat.venues import request
from bot.matches import RefusedError
from bot.model import DAY, Terms
from bot.model.crosstable import Format
from bot.model.tournament import Tournament
from bot.render import DEFAULT_THEME
from bot.rules import MAX_LENGTH, SINGLE_GAME, Ruleset, Variant
from bot.store import StorageError
from bot.tournaments import appointments, choosing, entering, organising
from bot.tournaments.organising import Ruling
from bot.tournaments.round_times import DURATIONS, ROUND_TIMES
from cogs.base import SERVERS_ONLY, Cog, click, slash
from cogs.term_options import term_options, time_choices

_WHICH = "Which tournament, if this channel has several"


class Tournaments(Cog):
    group = app_commands.Group(name="tournament", description="Tournaments", **SERVERS_ONLY)
    command = partial(slash, servers_only=True, group=group)

    @command("create", "Open a tournament in this channel, for anyone to join")
    @term_options
    @app_commands.describe(
        name="What it is called",
        format="knockout: one loss and out. round-robin: all play all. swiss: nobody is out",
        round_time="Time for each round (usually what suits the time for each turn)",
        start_in="Start by itself after this long (usually when you tap Start)",
    )
    @app_commands.choices(format=[Choice(name=each.value, value=each.value) for each in Format])
    @app_commands.choices(round_time=time_choices(ROUND_TIMES), start_in=time_choices(DURATIONS))
    async def create(
        self,
        interaction: Interaction,
        name: Range[str, 1, phrases.LONGEST_NAME],
        format: str,
        length: Range[int, 1, MAX_LENGTH] | None = None,
        time: int = DAY,
        round_time: int | None = None,
        start_in: int | None = None,
        rated: bool = True,
        cube: bool = True,
        variant: Variant = "standard",
    ) -> None:
        if not venues.has_threads(interaction):
            raise RefusedError(
                "Each match of a tournament gets a thread, so create it in a text channel."
            )
        venues.check_permissions(interaction, thread=True)
        venues.check_permissions(interaction, thread=False)
        here = venues.venue(interaction)
        await access.forget_deleted_channels(interaction.client, self.service, here)
        terms = Terms(length or SINGLE_GAME, rated, time, rules=Ruleset(cube, variant=variant))
        made = await self.service.run(
            entering.create, request(interaction), name, Format(format), terms, round_time, start_in
        )
        words = f"{phrases.title(made)} is open. To play in it yourself, tap **Join** below."
        await reply_privately(interaction, words)

    @command("show", "Bring back the tournament's bracket or table")
    @app_commands.describe(name=_WHICH)
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        tournament = await self._meant(interaction, name)
        message = overview.overview_message(
            language_of(interaction), tournament, self.service.now()
        )
        at_home = interaction.channel_id == tournament.venue.channel_id
        message_id = await reply(interaction, message, private=not at_home)
        if at_home:
            with suppress(StorageError):  # the earlier message then stays the current one
                receipt = partial(receipts.overview_shown, tournament, message_id)
                await self.service.run(receipts.record, tournament.id, receipt)

    @command("withdraw", "Take yourself out of a tournament")
    @app_commands.describe(name=_WHICH)
    async def withdraw(self, interaction: Interaction, name: str | None = None) -> None:
        tournament = await self._meant(interaction, name)
        await self.leave(interaction, overview.LeaveTournament(tournament.id))

    @command("extend", "Give every open match more time (organiser or moderator)")
    @app_commands.describe(by="How much more", name=_WHICH)
    @app_commands.choices(by=time_choices(DURATIONS))
    async def extend(self, interaction: Interaction, by: int, name: str | None = None) -> None:
        await self.service.run(organising.extend, await self._ruling(interaction, name), by)
        await reply_privately(interaction, "The deadlines are extended, and I will announce it.")

    @command("award", "Give a player their undecided match, unrated (organiser or moderator)")
    @app_commands.describe(winner="Who wins it", name=_WHICH)
    async def award(
        self, interaction: Interaction, winner: discord.User, name: str | None = None
    ) -> None:
        await self.service.run(organising.award, await self._ruling(interaction, name), winner.id)
        words = f"{text.bold(winner.display_name)} is awarded their match, and I will announce it."
        await reply_privately(interaction, words)

    @command("remove", "Take a player out of a tournament for good (organiser or moderator)")
    @app_commands.describe(player="Who is to go", name=_WHICH)
    async def remove(
        self, interaction: Interaction, player: discord.User, name: str | None = None
    ) -> None:
        await self.service.run(organising.remove, await self._ruling(interaction, name), player.id)
        words = f"{text.bold(player.display_name)} is removed, and I will announce it."
        await reply_privately(interaction, words)

    @command("call-off", "End a tournament with no champion (organiser or moderator)")
    @app_commands.describe(name=_WHICH)
    async def call_off(self, interaction: Interaction, name: str | None = None) -> None:
        tournament = await self._meant(interaction, name)
        organising.check_authority(tournament, _ruling(interaction, tournament.id))
        choosing.check_open(tournament)
        await reply_privately(
            interaction, overview.call_off_question(language_of(interaction), tournament)
        )

    @show.autocomplete("name")
    @withdraw.autocomplete("name")
    @extend.autocomplete("name")
    @award.autocomplete("name")
    @remove.autocomplete("name")
    @call_off.autocomplete("name")
    async def suggest(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        here = await self.service.read(choosing.in_channel, venues.venue(interaction))
        names = {
            each.name: None for each in here if choosing.folded(typed) in choosing.folded(each.name)
        }
        return [Choice(name=name, value=name) for name in names]

    @click
    async def join(self, interaction: Interaction, to: overview.JoinTournament) -> None:
        joined = await self.service.run(entering.join, request(interaction), to.tournament_id)
        words = f"You are in {phrases.title(joined)}. I will ping you when you have a match."
        await reply_privately(interaction, words)

    @click
    async def leave(self, interaction: Interaction, to: overview.LeaveTournament) -> None:
        asked = request(interaction)
        left = await self.service.run(entering.withdraw, asked, to.tournament_id, to.warned)
        tournament = await self._found(interaction, to.tournament_id)
        gone = Message(f"You have left {phrases.title(tournament)}.")
        await _answer(
            interaction,
            gone if left else overview.withdraw_question(language_of(interaction), tournament),
        )

    @click
    async def start(self, interaction: Interaction, to: overview.StartTournament) -> None:
        await self.service.run(organising.start, _ruling(interaction, to.tournament_id))
        await reply_privately(interaction, "It has started. I take it from here.")

    @click
    async def confirm_call_off(
        self, interaction: Interaction, to: overview.CallOffTournament
    ) -> None:
        await self.service.run(organising.call_off, _ruling(interaction, to.tournament_id))
        await _answer(interaction, Message("It is called off, and I will announce it."))

    @click
    async def turn_page(self, interaction: Interaction, to: overview.TournamentPage) -> None:
        tournament = await self._found(interaction, to.tournament_id)
        now, theme = self.service.now(), await self._theme(interaction)
        await _answer(
            interaction,
            overview.overview_message(language_of(interaction), tournament, now, to.page, theme),
        )

    @click
    async def my_match(self, interaction: Interaction, to: overview.MyMatch) -> None:
        tournament = await self._found(interaction, to.tournament_id)
        if (seed := tournament.seed_of(interaction.user.id)) is None:
            raise RefusedError(
                "You are not playing in this tournament, but you can watch any match in its thread."
            )
        if not tournament.crosstable.pairings:
            raise RefusedError("This tournament has not started, so you have no match yet.")
        now, theme = self.service.now(), await self._theme(interaction)
        await reply_privately(
            interaction,
            overview.my_match_message(language_of(interaction), tournament, seed, now, theme),
        )

    @click
    async def ready(self, interaction: Interaction, to: Ready) -> None:
        tournament = await self.service.run(
            appointments.ready, request(interaction), to.tournament_id, to.key, to.seal
        )
        appointment = tournament.appointment(to.key)
        assert appointment
        if not appointment.venue:
            words = "Another game is using your thread. I will ping you in a new one."
        elif request(interaction).message_id == appointment.invitation_id:
            message = invitation_message(
                language_of(interaction), tournament, appointment, self.service.now()
            )
            await edit_clicked(interaction, message._replace(pings=()))
            return
        else:
            state = "has begun" if appointment.match_id else "begins when your opponent is too"
            words = f"You are ready. Your match in <#{appointment.venue.channel_id}> {state}."
        await reply_privately(interaction, words)

    async def _meant(self, interaction: Interaction, name: str | None) -> Tournament:
        try:
            return await self.service.read(choosing.meant, venues.venue(interaction), name)
        except choosing.NoTournamentError as error:
            visible = set(venues.visible_channels(interaction))
            if others := text.channels(each for each in error.elsewhere if each in visible):
                raise RefusedError(f"This channel has no tournament. Ask in {others}.") from None
            words = "This channel has no tournament. `/tournament create` makes one."
            raise RefusedError(words) from None
        except choosing.WhichTournamentError as error:
            names = ", ".join(text.plain(each, phrases.LONGEST_NAME) for each in error.names[:10])
            raise RefusedError(
                f"Choose a tournament with `name`. Here there are: {names}."
            ) from None

    async def _found(self, interaction: Interaction, tournament_id: int) -> Tournament:
        return await self.service.read(choosing.found, request(interaction), tournament_id)

    async def _ruling(self, interaction: Interaction, name: str | None) -> Ruling:
        return _ruling(interaction, (await self._meant(interaction, name)).id)

    async def _theme(self, interaction: Interaction) -> str:
        return (await self.reader(interaction)).preferences.theme or DEFAULT_THEME


def _ruling(interaction: Interaction, tournament_id: int) -> Ruling:
    return Ruling(request(interaction), tournament_id, interaction.permissions.manage_messages)


async def _answer(interaction: Interaction, message: Message) -> None:
    """Privately: in place of the message that was clicked, unless everyone can see that one."""
    if interaction.message and interaction.message.flags.ephemeral:
        await edit_clicked(interaction, message)
    else:
        await reply_privately(interaction, message)
