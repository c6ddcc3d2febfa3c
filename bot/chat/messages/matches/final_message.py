"""A match's last message, and its entry in the history."""

from functools import partial

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import BLUE, Row, button
from bot.chat.message import Attachment, Message
from bot.chat.messages import board_attachment
from bot.chat.messages.coach.report_message import OpenReport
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
    # Nobody has to act, but whoever did not end the match should hear that it is over.
    absent = [live.players[seat] for seat in live.people if seat != _ender(events[-1])]
    absent = [player for player in absent if player.user_id and player.preferences.pings]
    lines = [
        _headline(lang, live, " and ".join(map(partial(text.mention, lang), absent))),
        *narrate(lang, live, events),
        *rating_lines(lang, live),
        *_wins_between(lang, live),
        *_tournament(live),
        text.small(f"Dice secret: `{live.secret}`"),
    ]
    rows = [[button("Rematch", Rematch(live.id), BLUE, "🔁")], *_record_rows(live)]
    return Message("\n".join(lines), rows, board, [player.user_id or 0 for player in absent])


def record_message(
    lang: Language, live: LiveMatch, reader: Player, seat: Seat | None = None
) -> Message:
    """Its score is from the side of `seat`, by default the reader's."""
    match, seat = live.match, live.side_of(reader.user_id) if seat is None else seat
    first, second = (text.bold(text.names(lang, live)[each]) for each in (seat, 1 - seat))
    lines = [
        f"{first} vs {second}, {text.score(lang, live, seat)}",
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
    return Message("\n".join([*lines, *rating_lines(lang, live)]), _record_rows(live), drawn)


def _headline(lang: Language, live: LiveMatch, to: str = "") -> str:
    what, winner = "match" if live.terms.length else "game", live.match.winner
    if winner is None:
        return f"{f'{to}, the' if to else 'The'} {what} ends with no result."
    return f"{to and f'{to}, it is over. '}🏆 {text.bold(text.names(lang, live)[winner])} wins the {what}!"


def _ender(last: Event) -> Seat | None:
    """Whose own tap or command ended the match."""
    action = last.action
    if last.automatic or isinstance(action, Abort | Opening):
        return None
    if isinstance(action, Forfeit):
        return {"conceded": action.seat, "time": 1 - action.seat}.get(action.cause)
    return action.seat


def _wins_between(lang: Language, live: LiveMatch) -> list[str]:
    wins = zip(text.names(lang, live), live.tally.wins_between, strict=False)
    told = ", ".join(f"{text.plain(name)} **{won}**" for name, won in wins)
    return [f"Wins between you so far: {told}."] if told else []


def _tournament(live: LiveMatch) -> list[str]:
    channel_id = live.tally.tournament_channel_id
    return [f"See how the tournament stands in <#{channel_id}>."] if channel_id else []


def _record_rows(live: LiveMatch) -> list[Row]:
    return [
        [
            button("Report", OpenReport(live.id), emoji="📈"),
            button("Replay", Replay(live.id), emoji="🎞️"),
        ],
        [
            button("Download", Download(live.id), emoji="💾"),
            button("Verify dice", VerifyDice(live.id), emoji="🎲"),
        ],
    ]
