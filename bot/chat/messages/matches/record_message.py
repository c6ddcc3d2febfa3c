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
    if wrong:
        verdict = "❌ " + lang.plural(
            "**{wrong} of {count} throw does not match the secret.** Tell whoever hosts me.",
            "**{wrong} of {count} throws do not match the secret.** Tell whoever hosts me.",
            len(throws),
            wrong=wrong,
        )
    else:
        verdict = "✅ " + lang.plural(
            "**The {count} throw matches the secret.**",
            "**All {count} throws match the secret.**",
            len(throws),
        )
    lines = [
        verdict,
        lang.say(
            "Before the first throw I picked a secret and showed its seal in the challenge. Each"
            " throw then came from that secret, the throw's number, and the ID that Discord gave"
            " the latest click or command. So I could not choose the dice, and nobody could read"
            " them ahead."
        ),
        lang.say("Seal, to compare with the challenge: `{seal}`", seal=secret_hash(live.secret)),
        lang.say("Secret: `{secret}`", secret=live.secret),
        text.small(
            lang.say(
                "You need not take my word. The file lists every throw, and docs/dice.md in my"
                " source has a ten-line script that checks it, and says what this does not prove."
            )
        ),
    ]
    rows = (f"{throw.number} {throw.seed} {throw.dice[0]} {throw.dice[1]}" for throw in throws)
    listing = "\n".join([live.secret, *rows, ""])
    return Message("\n".join(lines), attachment=attach("dice.txt", listing.encode))


def download_message(lang: Language, live: LiveMatch, record: MatchRecord) -> Message:
    file = attach(f"match-{live.id}.mat", partial(write_mat, record))
    return Message(lang.say("GNU Backgammon and other programs open this file."), attachment=file)


def games_menu(lang: Language, live: LiveMatch, record: MatchRecord) -> Message:
    options = [
        SelectOption(
            label=lang.say("Game {number}", number=game.number),
            value=str(index),
            description=_outcome(lang, record, game),
        )
        for index, game in enumerate(record.games)
    ]
    menus = [
        [
            menu(
                lang.say("Game {number} onwards", number=first + 1)
                if first
                else lang.say("Pick a game"),
                Replay(live.id, first),
                options[first:][:MOST_OPTIONS],
            )
        ]
        for first in range(0, len(options), MOST_OPTIONS)
    ]
    return Message(lang.say("Which game shall I replay?"), menus)


async def replay_message(
    lang: Language, live: LiveMatch, record: MatchRecord, index: int, reader: Player
) -> Message:
    game, viewer = record.games[index], live.side_of(reader.user_id)
    replay = await render_replay(
        lang, game, names=record.names, viewer=viewer, **board_attachment.look(reader.preferences)
    )
    title = lang.say("Game {number}", number=game.number)
    about = lang.say("Game {number}, move by move.", number=game.number)
    described = f"{about} {_outcome(lang, record, game)}"
    return Message(title, attachment=attach("replay.gif", lambda: replay, described))


def _outcome(lang: Language, record: MatchRecord, game: GameRecord) -> str:
    """Say in a short label who won a game, and how."""
    if game.winner is None or game.ending is None or game.ending is Ending.CANCELLED:
        return lang.say_in("game", "Cancelled")
    name = text.one_line(record.names[game.winner])
    match game.ending:
        case Ending.BORNE_OFF:
            return lang.plural(
                "{name} won {count} point: borne off",
                "{name} won {count} points: borne off",
                game.points,
                name=name,
            )
        case Ending.DROPPED:
            return lang.plural(
                "{name} won {count} point: a double was dropped",
                "{name} won {count} points: a double was dropped",
                game.points,
                name=name,
            )
        case Ending.RESIGNED:
            return lang.plural(
                "{name} won {count} point: by resignation",
                "{name} won {count} points: by resignation",
                game.points,
                name=name,
            )
        case Ending.CONCEDED if record.length:
            return lang.say("{name} won the match: it was conceded", name=name)
        case Ending.CONCEDED:
            return lang.plural(
                "{name} won {count} point: it was conceded",
                "{name} won {count} points: it was conceded",
                game.points,
                name=name,
            )
        case Ending.OUT_OF_TIME if record.length:
            return lang.say("{name} won the match: on time", name=name)
        case Ending.OUT_OF_TIME:
            return lang.plural(
                "{name} won {count} point: on time",
                "{name} won {count} points: on time",
                game.points,
                name=name,
            )
        case Ending.AWARDED if record.length:
            return lang.say("{name} won the match: it was awarded", name=name)
        case Ending.AWARDED:
            return lang.plural(
                "{name} won {count} point: it was awarded",
                "{name} won {count} points: it was awarded",
                game.points,
                name=name,
            )
