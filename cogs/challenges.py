"""Starting a match: challenges, their answers, and rematches."""

from functools import partial

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range
from msgspec.structs import replace

from bot.chat import access, text, venues
from bot.chat.error_replies import end_of_wait
from bot.chat.failures import is_final
from bot.chat.languages import language_of
from bot.chat.levels import LEVEL_CHOICES
from bot.chat.messages.matches.challenge_message import (
    AcceptChallenge,
    CallOff,
    MoveToThread,
    busy_message,
    challenge_message,
    declined_message,
    thread_title,
    withdrawn_message,
)
from bot.chat.messages.matches.final_message import Rematch
from bot.chat.messages.practice.lesson_message import FirstGame
from bot.chat.replies import edit_clicked, follow_up, reply, reply_once, reply_privately
from bot.chat.venues import request
from bot.chat.worded_error import WordedError
from bot.engine import EngineMissingError
from bot.language import translatable
from bot.matches import RefusedError, answering, challenging, intents, lookup
from bot.matches.refused import BusyError, MatchRefusal
from bot.model import DAY, Challenge, Player, Terms, TimeControl, Venue
from bot.model.post import ChallengePost, Post
from bot.rules import MAX_LENGTH, SINGLE_GAME, Ruleset, Variant
from bot.store import match_rows, post_rows, settings_rows
from cogs.base import Cog, click, slash
from cogs.term_options import term_options

_TOO_MANY_THREADS = 160006


class Challenges(Cog):
    @slash("challenge", translatable("Challenge a friend, anyone, or me to backgammon"))
    @term_options
    @app_commands.describe(
        opponent=translatable(
            "Who to play. Leave it out to ask anyone, or name me to play the computer"
        ),
        thread=translatable("Play in a new thread"),
        level=translatable("Play the computer, at this strength"),
    )
    @app_commands.choices(level=[Choice(name=name, value=n) for n, name in LEVEL_CHOICES.items()])
    async def challenge(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        length: Range[int, 1, MAX_LENGTH] | None = None,
        rated: bool = True,
        time: int = DAY,
        thread: bool = False,
        level: int | None = None,
        cube: bool = True,
        variant: Variant = "standard",
    ) -> None:
        rules, me = Ruleset(cube, variant=variant), interaction.client.user
        terms = Terms(length or SINGLE_GAME, rated, TimeControl(time), thread, level, rules)
        assert me
        if opponent and opponent.id != me.id:
            _check_opponent(interaction, opponent, level)
            await self.issue(interaction, Player(opponent.id, opponent.display_name), terms)
        elif opponent or level or _is_alone_with_the_bot(interaction):
            await self.issue(interaction, *challenging.against_computer(terms, me.id))
        else:
            await self.issue(interaction, None, terms)

    @slash("accept", translatable("Accept a challenge, or your opponent's offer or double"))
    async def accept(self, interaction: Interaction) -> None:
        meant = await self.service.read(answering.meant_answer, request(interaction), True)
        if isinstance(meant, int):
            await self.accept_clicked(interaction, AcceptChallenge(meant))
        else:
            await self.act(interaction, intents.plain(meant))

    @slash(
        "decline",
        translatable("Decline a challenge, an offer or a double, or withdraw your own offer"),
    )
    async def decline(self, interaction: Interaction) -> None:
        lang = language_of(interaction)
        meant = await self.service.read(answering.meant_answer, request(interaction), False)
        if not isinstance(meant, int):
            await self.act(interaction, intents.plain(meant))
            return
        challenge = await self.service.run(answering.call_off, request(interaction), meant)
        answer = declined_message if challenge.status == "declined" else withdrawn_message
        await reply(interaction, answer(lang, challenge), private=False)

    @click
    async def accept_clicked(self, interaction: Interaction, to: AcceptChallenge) -> None:
        lang = language_of(interaction)
        asked, now = request(interaction), self.service.now().unix
        await self.service.read(lookup.check_first_board_shown, asked)
        challenge = await self.service.read(answering.acceptable, now, asked, to.challenge_id)
        wants_thread = to.in_thread or challenge.terms.thread
        venues.check_permissions(interaction, wants_thread)
        try:
            if answering.is_too_old_to_begin(challenge, now):
                in_return = await self.service.run(
                    answering.challenge_in_return, asked, challenge.id, wants_thread
                )
                await self._show(interaction, in_return)
            else:
                await self._begin(interaction, challenge, wants_thread)
        except BusyError as error:
            if wants_thread or not venues.has_threads(interaction):
                raise
            in_thread = AcceptChallenge(challenge.id, in_thread=True)
            await reply_privately(interaction, busy_message(lang, error.live, in_thread))

    @click
    async def call_off(self, interaction: Interaction, to: CallOff) -> None:
        lang = language_of(interaction)
        asked = request(interaction)
        challenge = await self.service.run(answering.call_off, asked, to.challenge_id, to.own)
        await edit_clicked(interaction, challenge_message(lang, challenge))
        if not to.own:
            await follow_up(interaction, declined_message(lang, challenge))

    @click
    async def rematch(self, interaction: Interaction, to: Rematch) -> None:
        asked = request(interaction)
        await self.service.read(lookup.check_first_board_shown, asked)
        other, terms, theirs = await self.service.read(
            challenging.rematch_terms, asked, to.match_id
        )
        if theirs:
            await self.accept_clicked(interaction, AcceptChallenge(theirs))
        else:
            await self.issue(interaction, other, terms)

    @click
    async def first_game(self, interaction: Interaction, to: FirstGame) -> None:
        me = interaction.client.user
        assert me
        await self.issue(interaction, *challenging.against_computer(Terms(level=1), me.id))

    @click
    async def move_to_thread(self, interaction: Interaction, to: MoveToThread) -> None:
        venues.check_permissions(interaction, thread=True)
        asked = request(interaction)
        await self._show(
            interaction, await self.service.run(challenging.move_to_thread, asked, to.challenge_id)
        )

    async def issue(self, interaction: Interaction, opponent: Player | None, terms: Terms) -> None:
        """Make a challenge and post it, or offer a thread if the channel has a match already."""
        lang = language_of(interaction)
        if terms.level and not self.app.engine.available:
            raise EngineMissingError
        asked, has_threads = request(interaction), venues.has_threads(interaction)
        await access.forget_deleted_channels(interaction.client, self.service, asked.venue)
        server = await self.service.read(settings_rows.of_server, asked.venue.guild_id)
        terms = replace(terms, thread=has_threads and (terms.thread or server.threads))
        venues.check_permissions(interaction, terms.thread)
        challenge = await self.service.run(
            challenging.make, asked, opponent, terms, may_hold=has_threads
        )
        if challenge.status == "open":
            await self._show(interaction, challenge)
        elif held := await self.service.read(match_rows.in_channel, asked.venue.channel_id):
            await reply_privately(interaction, busy_message(lang, held, MoveToThread(challenge.id)))
        else:
            raise WordedError(lang.say("A match here was just ending. Please try again."))

    async def _begin(
        self, interaction: Interaction, challenge: Challenge, wants_thread: bool
    ) -> None:
        """Start a challenge's match, and show its first board or say where that is."""
        lang, asked = language_of(interaction), request(interaction)
        thread_id = await self._open_thread(interaction, challenge) if wants_thread else None
        started = await self.service.run(answering.accept, asked, challenge.id, thread_id)
        if thread_id:
            await reply_privately(
                interaction,
                lang.say("Your match is starting in {thread}.", thread=text.channel(thread_id)),
            )
        elif wants_thread:
            await self.boards.reply(interaction, started, first=follow_up)
        else:
            await self.boards.reply(interaction, started)

    async def _show(self, interaction: Interaction, challenge: Challenge) -> None:
        """Answer with a challenge's message. If Discord does not take it, it is posted later."""
        sender, show = self.app.sender, partial(self.app.channels.show_and_remember, reply_once)
        post = await self._post_of(challenge)
        if not post or not (outgoing := await sender.word(post)):
            raise RefusedError(MatchRefusal.CHALLENGE_WITHDRAWN)  # by a second one, just now
        sorry = language_of(interaction).say("Your challenge is saved, and will follow shortly.")
        await sender.answer(
            interaction, show if challenge.venue.replies_only else reply_once, post, outgoing, sorry
        )

    async def _post_of(self, challenge: Challenge) -> Post[ChallengePost] | None:
        return next(
            iter(await self.service.read(post_rows.about, ChallengePost, challenge.id)), None
        )

    async def _open_thread(self, interaction: Interaction, challenge: Challenge) -> int | None:
        """Open a thread on the challenge's message, and return its ID.

        If Discord refuses and the channel is free, tell the player and return None.
        """
        lang = language_of(interaction)
        post, here = await self._post_of(challenge), challenge.venue
        if not (message_id := (post and post.message_id) or request(interaction).message_id):
            raise WordedError(
                lang.say("That challenge is still being posted. Try again in a moment.")
            )
        await interaction.response.defer(ephemeral=True, thinking=True)
        name, thread = (
            thread_title(lang, challenge),
            Venue(here.guild_id, message_id, here.channel_id),
        )
        try:
            await self.app.channels.open_thread(lang, thread, name)
        except discord.RateLimited as error:
            why = lang.say(
                "Discord will next let me open a thread {when}.", when=end_of_wait(error)
            )
        except discord.HTTPException as error:
            if not is_final(error):
                raise
            why = (
                lang.say("Discord would not open a thread: this server has too many.")
                if error.code == _TOO_MANY_THREADS
                else lang.say("Discord would not open a thread.")
            )
        else:
            return message_id
        if await self.service.read(match_rows.in_channel, here.channel_id):
            still_open = lang.say("The challenge is still open.")
            raise WordedError(f"{why} {still_open}")
        instead = lang.say("Your match is starting here instead.")
        await reply_privately(interaction, f"{why} {instead}")
        return None


def _is_alone_with_the_bot(interaction: Interaction) -> bool:
    """Whether this is the user's DM with the bot."""
    return not interaction.guild_id and not interaction.context.private_channel


def _check_opponent(
    interaction: Interaction, opponent: discord.User | discord.Member, level: int | None
) -> None:
    """Refuse a challenge to someone who could not play it here."""
    lang = language_of(interaction)
    if opponent.bot:
        raise WordedError(lang.say("Other bots do not play backgammon. Challenge a person, or me."))
    if level:
        raise WordedError(
            lang.say("`level` is for playing the computer. Leave it out to play a person.")
        )
    if _is_alone_with_the_bot(interaction):
        raise WordedError(
            lang.say(
                "Only I can play you here. Challenge friends in a server's channel, or"
                " [add me to your account](<{link}>) and use `/challenge` in your DM with them.",
                link=venues.user_install_link(interaction.application_id),
            )
        )
    if venues.venue(interaction).replies_only:
        return
    if not isinstance(opponent, discord.Member):
        raise WordedError(lang.say("They are not in this server."))
    assert interaction.channel
    if not (
        opponent.resolved_permissions or interaction.channel.permissions_for(opponent)
    ).view_channel:
        raise WordedError(
            lang.say("They cannot see this channel. Challenge them in one that they can.")
        )
