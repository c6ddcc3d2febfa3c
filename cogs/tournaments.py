"""Tournaments: `/tournament` and its buttons. Their public messages are all posts."""

from contextlib import suppress
from functools import partial

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.chat import access, text, venues
from bot.chat.languages import language_of
from bot.chat.message import Message
from bot.chat.replies import edit_clicked, reply, reply_privately
from bot.chat.tournaments import overview, phrases, questions
from bot.chat.tournaments.invitations import Ready
from bot.chat.venues import request
from bot.chat.worded_error import WordedError
from bot.language import translatable
from bot.model import DAY, HOUR, MINUTE, Terms, TimeControl
from bot.model.tournament import Format, Tournament
from bot.render import DEFAULT_THEME
from bot.rules import MAX_LENGTH, SINGLE_GAME, Ruleset, Variant
from bot.store import StorageError, match_rows
from bot.tournaments import appointments, awards, choosing, entering, organising, running
from bot.tournaments.organising import Ruling
from cogs.base import SERVERS_ONLY, Cog, click, slash
from cogs.term_options import duration_choices, term_options

_WHICH = translatable("Which tournament, if this channel has several")
_FORMATS = {
    Format.KNOCKOUT: translatable("knockout"),
    Format.ROUND_ROBIN: translatable("round-robin"),
    Format.SWISS: translatable("swiss"),
}
_ROUND_TIMES = (HOUR, 3 * HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY)
_DURATIONS = (10 * MINUTE, *_ROUND_TIMES)


class Tournaments(Cog):
    group = app_commands.Group(
        name="tournament", description=translatable("Tournaments"), **SERVERS_ONLY
    )
    command = partial(slash, servers_only=True, group=group)

    @command("create", translatable("Open a tournament in this channel, for anyone to join"))
    @term_options
    @app_commands.describe(
        name=translatable("What it is called"),
        format=translatable(
            "knockout: one loss and out. round-robin: all play all. swiss: nobody is out"
        ),
        round_time=translatable(
            "Fit each match into this time, with a reserve for each player (usually no limit)"
        ),
        start_in=translatable("Start by itself after this long (usually when you tap Start)"),
    )
    @app_commands.choices(
        format=[Choice(name=name, value=each.value) for each, name in _FORMATS.items()]
    )
    @app_commands.choices(
        round_time=duration_choices(_ROUND_TIMES), start_in=duration_choices(_DURATIONS)
    )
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
        lang = language_of(interaction)
        if not venues.has_threads(interaction):
            raise WordedError(
                lang.say(
                    "Each match of a tournament gets a thread, so create it in a text channel."
                )
            )
        venues.check_permissions(interaction, thread=True)
        venues.check_permissions(interaction, thread=False)
        here = venues.venue(interaction)
        await access.forget_deleted_channels(interaction.client, self.service, here)
        terms = Terms(
            length or SINGLE_GAME, rated, TimeControl(time), rules=Ruleset(cube, variant=variant)
        )
        made = await self.service.run(
            entering.create, request(interaction), name, Format(format), terms, round_time, start_in
        )
        words = lang.say(
            "{tournament} is open. To play in it yourself, tap **Join** below.",
            tournament=phrases.title(made),
        )
        await reply_privately(interaction, words)

    @command("show", translatable("Bring back the tournament's bracket or table"))
    @app_commands.describe(name=_WHICH)
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        lang, tournament = language_of(interaction), await self._meant(interaction, name)
        message = overview.overview_message(lang, tournament, self.service.now())
        at_home = interaction.channel_id == tournament.venue.channel_id
        message_id = await reply(interaction, message, private=not at_home)
        if at_home:
            with suppress(StorageError):  # the earlier message then stays the current one
                await self.service.run(running.overview_shown, tournament, message_id)

    @command("withdraw", translatable("Take yourself out of a tournament"))
    @app_commands.describe(name=_WHICH)
    async def withdraw(self, interaction: Interaction, name: str | None = None) -> None:
        tournament = await self._meant(interaction, name)
        await self.leave(interaction, overview.LeaveTournament(tournament.id))

    @command("extend", translatable("Give every open match more time (organiser or moderator)"))
    @app_commands.describe(by=translatable("How much more"), name=_WHICH)
    @app_commands.choices(by=duration_choices(_DURATIONS))
    async def extend(self, interaction: Interaction, by: int, name: str | None = None) -> None:
        await self.service.run(organising.extend, await self._ruling(interaction, name), by)
        words = language_of(interaction).say("The deadlines are extended, and I will announce it.")
        await reply_privately(interaction, words)

    @command(
        "award",
        translatable("Give a player their undecided match, unrated (organiser or moderator)"),
    )
    @app_commands.describe(winner=translatable("Who wins it"), name=_WHICH)
    async def award(
        self, interaction: Interaction, winner: discord.User, name: str | None = None
    ) -> None:
        tournament = await self._meant(interaction, name)
        seed = tournament.seed_of(winner.id)
        match = awards.match_to_award(tournament, _ruling(interaction, tournament.id), seed)
        assert seed is not None
        question = questions.award_question(language_of(interaction), tournament, match, seed)
        await reply_privately(interaction, question)

    @command(
        "take-back",
        translatable("Undo an award, until the next match begins (organiser or moderator)"),
    )
    @app_commands.describe(winner=translatable("Who was awarded the match"), name=_WHICH)
    async def take_back(
        self, interaction: Interaction, winner: discord.User, name: str | None = None
    ) -> None:
        await self.service.run(awards.take_back, await self._ruling(interaction, name), winner.id)
        words = language_of(interaction).say("The award is taken back, and I will announce it.")
        await reply_privately(interaction, words)

    @command(
        "remove",
        translatable("Take a player out of a tournament for good (organiser or moderator)"),
    )
    @app_commands.describe(player=translatable("Who is to go"), name=_WHICH)
    async def remove(
        self, interaction: Interaction, player: discord.User, name: str | None = None
    ) -> None:
        tournament = await self._meant(interaction, name)
        seed = organising.player_to_remove(
            tournament, _ruling(interaction, tournament.id), player.id
        )
        await reply_privately(
            interaction, questions.remove_question(language_of(interaction), tournament, seed)
        )

    @command("call-off", translatable("End a tournament with no champion (organiser or moderator)"))
    @app_commands.describe(name=_WHICH)
    async def call_off(self, interaction: Interaction, name: str | None = None) -> None:
        tournament = await self._meant(interaction, name)
        organising.check_may_call_off(tournament, _ruling(interaction, tournament.id))
        await reply_privately(
            interaction, questions.call_off_question(language_of(interaction), tournament)
        )

    @show.autocomplete("name")
    @withdraw.autocomplete("name")
    @extend.autocomplete("name")
    @award.autocomplete("name")
    @take_back.autocomplete("name")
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
        words = language_of(interaction).say(
            "You are in {tournament}. I will ping you when you have a match.",
            tournament=phrases.title(joined),
        )
        await reply_privately(interaction, words)

    @click
    async def leave(self, interaction: Interaction, to: overview.LeaveTournament) -> None:
        lang, asked = language_of(interaction), request(interaction)
        left = await self.service.run(entering.withdraw, asked, to.tournament_id, to.warned)
        tournament = await self._found(interaction, to.tournament_id)
        gone = Message(
            lang.say("You have left {tournament}.", tournament=phrases.title(tournament))
        )
        await _answer(
            interaction,
            gone if left else questions.withdraw_question(lang, tournament),
        )

    @click
    async def start(self, interaction: Interaction, to: overview.StartTournament) -> None:
        await self.service.run(organising.start, _ruling(interaction, to.tournament_id))
        words = language_of(interaction).say("It has started. I take it from here.")
        await reply_privately(interaction, words)

    @click
    async def confirm_award(self, interaction: Interaction, to: questions.AwardMatch) -> None:
        lang, ruling = language_of(interaction), _ruling(interaction, to.tournament_id)
        tournament, key = await self.service.run(
            awards.award, ruling, to.winner, to.loser, to.begun
        )
        undo = lang.say("If that was a mistake, use `/tournament take-back` soon.")
        await _answer(interaction, Message(f"{phrases.result(lang, tournament, key)} {undo}"))

    @click
    async def confirm_remove(self, interaction: Interaction, to: questions.RemovePlayer) -> None:
        ruling = _ruling(interaction, to.tournament_id)
        removed = await self.service.run(organising.remove, ruling, to.user_id, to.opponent)
        words = language_of(interaction).say(
            "{name} is removed, and I will announce it.", name=text.bold(removed.name)
        )
        await _answer(interaction, Message(words))

    @click
    async def confirm_call_off(
        self, interaction: Interaction, to: questions.CallOffTournament
    ) -> None:
        await self.service.run(organising.call_off, _ruling(interaction, to.tournament_id))
        words = language_of(interaction).say("It is called off, and I will announce it.")
        await _answer(interaction, Message(words))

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
        lang, tournament = (
            language_of(interaction),
            await self._found(interaction, to.tournament_id),
        )
        if (seed := tournament.seed_of(interaction.user.id)) is None:
            raise WordedError(
                lang.say(
                    "You are not playing in this tournament, but you can watch any match in its"
                    " thread."
                )
            )
        if not tournament.crosstable.pairings:
            raise WordedError(
                lang.say("This tournament has not started, so you have no match yet.")
            )
        own, live = tournament.appointment_of(seed), None
        if own and own.match_id:
            live = await self.service.read(match_rows.by_id, own.match_id)
        now, theme = self.service.now(), await self._theme(interaction)
        where = live.venue if live else None
        message = overview.my_match_message(lang, tournament, seed, where, now, theme)
        await reply_privately(interaction, message)

    @click
    async def ready(self, interaction: Interaction, to: Ready) -> None:
        lang, sender = language_of(interaction), self.app.sender
        tournament, tapped = await self.service.run(
            appointments.ready, request(interaction), to.tournament_id, to.key, to.seal
        )
        appointment = tournament.appointment(to.key)
        assert appointment
        if not appointment.thread:
            words = lang.say("Another game is using your thread. I will ping you in a new one.")
            await reply_privately(interaction, words)
            return
        thread = text.channel(appointment.thread.channel_id)
        if appointment.match_id:
            words = lang.say("You are ready. Your match in {thread} has begun.", thread=thread)
        else:
            words = lang.say(
                "You are ready. Your match in {thread} begins when your opponent is too.",
                thread=thread,
            )
        if tapped and (edited := await sender.word(tapped)):
            await sender.answer(interaction, edit_clicked, tapped, edited, words)
        else:
            await reply_privately(interaction, words)

    async def _meant(self, interaction: Interaction, name: str | None) -> Tournament:
        here, visible = venues.venue(interaction), venues.visible_channels(interaction)
        return await self.service.read(choosing.meant, here, name, visible)

    async def _found(self, interaction: Interaction, tournament_id: int) -> Tournament:
        return await self.service.read(choosing.found, request(interaction), tournament_id)

    async def _ruling(self, interaction: Interaction, name: str | None) -> Ruling:
        return _ruling(interaction, (await self._meant(interaction, name)).id)

    async def _theme(self, interaction: Interaction) -> str:
        return (await self.reader(interaction)).preferences.theme or DEFAULT_THEME


def _ruling(interaction: Interaction, tournament_id: int) -> Ruling:
    return Ruling(request(interaction), tournament_id, interaction.permissions.manage_messages)


async def _answer(interaction: Interaction, message: Message) -> None:
    """Answer privately, in place of the message that was clicked if that is private too."""
    if interaction.message and interaction.message.flags.ephemeral:
        await edit_clicked(interaction, message)
    else:
        await reply_privately(interaction, message)
