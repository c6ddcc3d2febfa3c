"""A match's last message, and its entry in the history."""

from collections.abc import Sequence

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import BLUE, Row, button
from bot.chat.message import Attachment, Message
from bot.chat.messages import board_attachment
from bot.chat.messages.coach.report_message import OpenReport
from bot.chat.messages.matches.games_message import pairing
from bot.chat.messages.matches.narration import narrate, tell_ending
from bot.chat.messages.matches.rating_lines import rating_lines
from bot.chat.messages.matches.record_message import Download, Replay, VerifyDice
from bot.language import Language
from bot.model import Event, LiveMatch, Player
from bot.rules import Seat
from bot.rules.actions import Abort, Forfeit, Opening


class Rematch(Address, frozen=True, tag="Rematch"):
    match_id: int


def final_message(
    lang: Language, live: LiveMatch, events: list[Event], board: Attachment
) -> Message:
    """Announce the end of a match, with its ratings and the buttons for its record."""
    # Nobody has to act, but whoever did not end the match should hear that it is over.
    absent = [live.players[seat] for seat in live.people if seat != _ender(events[-1])]
    absent = [player for player in absent if player.user_id and player.preferences.pings]
    lines = [
        _headline(lang, live, absent),
        *narrate(lang, live, events),
        *rating_lines(lang, live),
        *_wins_between(lang, live),
        *_tournament(lang, live),
        text.small(lang.say("Dice secret: `{secret}`", secret=live.secret)),
    ]
    rows = [[button(lang.say("Rematch"), Rematch(live.id), BLUE, "🔁")], *_record_rows(lang, live)]
    return Message("\n".join(lines), rows, board, [player.user_id or 0 for player in absent])


def record_message(
    lang: Language, live: LiveMatch, reader: Player, seat: Seat | None = None
) -> Message:
    """Show a finished match privately, from the side of `seat`, or by default the reader's."""
    match, seat = live.match, live.side_of(reader.user_id) if seat is None else seat
    lines = [
        pairing(lang, live, seat),
        _headline(lang, live),
        tell_ending(lang, live),
    ]
    drawn = board_attachment.picture(
        lang,
        match.situation,
        reader.preferences,
        match.last_turn,
        names=text.names(lang, live),
        viewer=seat,
        result=match.result,
        cancelled=not match.result,
    )
    return Message("\n".join([*lines, *rating_lines(lang, live)]), _record_rows(lang, live), drawn)


def _headline(lang: Language, live: LiveMatch, called: Sequence[Player] = ()) -> str:
    """Say who won. It starts by mentioning the `called` players, if there are any."""
    players = lang.all_of(text.mention(lang, player) for player in called)
    if live.match.winner is None:
        return _no_result(lang, live, players)
    name = text.bold(text.names(lang, live)[live.match.winner])
    if live.terms.length:
        won = lang.say("{name} wins the match!", name=name)
    else:
        won = lang.say("{name} wins the game!", name=name)
    over = [lang.say("{players}, it is over.", players=players)] if called else []
    return " ".join([*over, f"🏆 {won}"])


def _no_result(lang: Language, live: LiveMatch, players: str) -> str:
    if players and live.terms.length:
        return lang.say("{players}, the match ends with no result.", players=players)
    if players:
        return lang.say("{players}, the game ends with no result.", players=players)
    if live.terms.length:
        return lang.say("The match ends with no result.")
    return lang.say("The game ends with no result.")


def _ender(last: Event) -> Seat | None:
    """Return the seat whose own tap or command ended the match, if there is one."""
    action = last.action
    if last.automatic or isinstance(action, Abort | Opening):
        return None
    if isinstance(action, Forfeit):
        return {"conceded": action.seat, "time": 1 - action.seat}.get(action.cause)
    return action.seat


def _wins_between(lang: Language, live: LiveMatch) -> list[str]:
    wins = zip(text.names(lang, live), live.tally.wins_between, strict=False)
    told = lang.series(f"{text.plain(name)} **{won}**" for name, won in wins)
    # Translators: {wins} is a list such as "Ann 3, Bo 2".
    return [lang.say("Wins between you so far: {wins}.", wins=told)] if told else []


def _tournament(lang: Language, live: LiveMatch) -> list[str]:
    if not (channel_id := live.tournament_channel_id):
        return []
    return [
        lang.say("See how the tournament stands in {channel}.", channel=text.channel(channel_id))
    ]


def _record_rows(lang: Language, live: LiveMatch) -> list[Row]:
    return [
        [
            # Translators: a button that opens the analysis of a match.
            button(lang.say("Report"), OpenReport(live.id), emoji="📈"),
            # Translators: a button that shows a finished game as an animation.
            button(lang.say("Replay"), Replay(live.id), emoji="🎞️"),
        ],
        [
            # Translators: a button that fetches a match as a file.
            button(lang.say("Download"), Download(live.id), emoji="💾"),
            button(lang.say("Verify dice"), VerifyDice(live.id), emoji="🎲"),
        ],
    ]
