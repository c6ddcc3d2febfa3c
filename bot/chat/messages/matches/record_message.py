"""What can be done with a finished match: check its dice, download it, replay its games."""

from functools import partial

from discord import SelectOption

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import MOST_OPTIONS, menu
from bot.chat.message import Message, attach
from bot.chat.messages import board_attachment
from bot.formats import GameRecord, MatchRecord, write_mat
from bot.language import Language
from bot.matches.match_log import CheckedThrow
from bot.model import LiveMatch, Player
from bot.render.replay import render_replay
from bot.rules import Ending
from bot.rules.dice import secret_hash

_ENDINGS: dict[Ending | None, str] = {
    Ending.BORNE_OFF: "borne off",
    Ending.DROPPED: "a double was dropped",
    Ending.RESIGNED: "by resignation",
    Ending.CONCEDED: "it was conceded",
    Ending.OUT_OF_TIME: "on time",
    Ending.AWARDED: "it was awarded",
}


class VerifyDice(Address, frozen=True, tag="VerifyDice"):
    match_id: int


class Download(Address, frozen=True, tag="Download"):
    match_id: int


class Replay(Address, frozen=True, tag="Replay"):
    match_id: int
    part: int = 0  # tells a message's menus apart
    game: int | None = None  # its index; None asks which, if there are several


def verify_message(lang: Language, live: LiveMatch, throws: list[CheckedThrow]) -> Message:
    wrong = sum(not throw.fair for throw in throws)
    verdict = (
        f"❌ **{wrong} of {len(throws)} throws do not match the secret.** Tell whoever hosts me."
        if wrong
        else f"✅ **All {len(throws)} throws match the secret.**"
    )
    lines = [
        verdict,
        "Before the first throw I picked a secret and showed its seal in the challenge. Each throw"
        " then came from that secret, the throw's number, and the ID that Discord gave the latest"
        " click or command. So I could not choose the dice, and nobody could read them ahead.",
        f"Seal, to compare with the challenge: `{secret_hash(live.secret)}`",
        f"Secret: `{live.secret}`",
        text.small(
            "You need not take my word. The file lists every throw, and docs/dice.md in my source"
            " has a ten-line script that checks it, and says what this does not prove."
        ),
    ]
    rows = (f"{throw.number} {throw.seed} {throw.dice[0]} {throw.dice[1]}" for throw in throws)
    listing = "\n".join([live.secret, *rows, ""])
    return Message("\n".join(lines), attachment=attach("dice.txt", listing.encode))


def download_message(lang: Language, live: LiveMatch, record: MatchRecord) -> Message:
    file = attach(f"match-{live.id}.mat", partial(write_mat, record))
    return Message("GNU Backgammon and other programs open this file.", attachment=file)


def games_menu(lang: Language, live: LiveMatch, record: MatchRecord) -> Message:
    options = [
        SelectOption(
            label=f"Game {game.number}", value=str(index), description=_outcome(record, game)
        )
        for index, game in enumerate(record.games)
    ]
    menus = [
        [
            menu(
                f"Game {first + 1} onwards" if first else "Pick a game",
                Replay(live.id, first),
                options[first:][:MOST_OPTIONS],
            )
        ]
        for first in range(0, len(options), MOST_OPTIONS)
    ]
    return Message("Which game shall I replay?", menus)


async def replay_message(
    lang: Language, live: LiveMatch, record: MatchRecord, index: int, reader: Player
) -> Message:
    game, viewer = record.games[index], live.side_of(reader.user_id)
    replay = await render_replay(
        lang, game, names=record.names, viewer=viewer, **board_attachment.look(reader.preferences)
    )
    described = f"Game {game.number}, move by move. {_outcome(record, game)}."
    return Message(
        f"Game {game.number}", attachment=attach("replay.gif", lambda: replay, described)
    )


def _outcome(record: MatchRecord, game: GameRecord) -> str:
    if game.winner is None:
        return "Cancelled"
    winner, how = text.one_line(record.names[game.winner]), _ENDINGS[game.ending]
    if record.length and game.ending and game.ending.is_forfeit:
        return f"{winner} won the match: {how}"
    return f"{winner} won {text.count(game.points, 'point')}: {how}"
