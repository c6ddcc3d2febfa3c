"""What can be done with a finished match: check its dice, download it, replay its games."""

from functools import partial

from discord import SelectOption

from bot.formats import GameRecord, MatchRecord, write_mat
from bot.render import make_gif
from bot.rules.dice import secret_hash
from bot.store.records import Player, Table
from bot.tables.archive import CheckedThrow
from bot.ui import board, text
from bot.ui.controls import MOST_OPTIONS, address, menu
from bot.ui.message import Message, attach


def verify_message(table: Table, throws: list[CheckedThrow]) -> Message:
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
        f"Seal, to compare with the challenge: `{secret_hash(table.secret)}`",
        f"Secret: `{table.secret}`",
        text.small(
            "You need not take my word. The file lists every throw, and docs/dice.md in my source"
            " has a ten-line script that checks it, and says what this does not prove."
        ),
    ]
    rows = (f"{throw.number} {throw.seed} {throw.dice[0]} {throw.dice[1]}" for throw in throws)
    listing = "\n".join([table.secret, *rows, ""])
    return Message("\n".join(lines), attachment=attach("dice.txt", listing.encode))


def download_message(table: Table, record: MatchRecord) -> Message:
    file = attach(f"match-{table.id}.mat", partial(write_mat, record))
    return Message("GNU Backgammon and other programs open this file.", attachment=file)


def games_menu(table: Table, record: MatchRecord) -> Message:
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
                address("replay", table.id, first),
                options[first:][:MOST_OPTIONS],
            )
        ]
        for first in range(0, len(options), MOST_OPTIONS)
    ]
    return Message("Which game shall I replay?", menus)


async def replay_message(table: Table, record: MatchRecord, index: int, reader: Player) -> Message:
    game, viewer = record.games[index], table.side_of(reader.user_id)
    replay = await make_gif(game, record.names, viewer=viewer, **board.look(reader.preferences))
    described = f"Game {game.number}, move by move. {_outcome(record, game)}."
    return Message(
        f"Game {game.number}", attachment=attach("replay.gif", lambda: replay, described)
    )


def _outcome(record: MatchRecord, game: GameRecord) -> str:
    if game.winner is None:
        return "Unfinished"
    return f"{text.one_line(record.names[game.winner])} won {text.count(game.points, 'point')}"
