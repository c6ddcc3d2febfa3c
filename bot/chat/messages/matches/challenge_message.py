"""A challenge's message, from open to answered."""

from bot.chat import text
from bot.chat.address import Address
from bot.chat.controls import BLUE, GREEN, RED, Row, button
from bot.chat.message import Message
from bot.engine import LEVELS
from bot.language import Language
from bot.matches.time_control import PACES
from bot.model import Challenge, LiveMatch, Terms
from bot.rules.dice import secret_hash

_PACE_NAMES = {seconds: name for name, seconds in PACES.items()}


class AcceptChallenge(Address, frozen=True, tag="AcceptChallenge"):
    challenge_id: int
    in_thread: bool = False


class CallOff(Address, frozen=True, tag="CallOff"):
    challenge_id: int
    own: bool


class MoveToThread(Address, frozen=True, tag="MoveToThread"):
    challenge_id: int


def challenge_message(lang: Language, challenge: Challenge, computer_hint: bool = False) -> Message:
    """With `computer_hint`, a challenge to anyone says that the computer is always free."""
    terms, opponent, is_open = challenge.terms, challenge.opponent, challenge.status == "open"
    called = opponent if opponent and is_open and not terms.level else None
    whom = (
        text.mention(lang, called) if called else text.bold(opponent.name) if opponent else "anyone"
    )
    lines = [
        f"🎲 {text.bold(challenge.challenger.name)} challenges {whom} to backgammon.",
        describe(lang, terms),
        f"Expires {text.when(challenge.expires_at)}."
        if is_open
        else f"**{challenge.status.capitalize()}.**",
    ]
    if is_open and not terms.level:
        cost = "the match" if terms.length else "the most that could still be lost: up to 3 points"
        cube = " × the cube" if terms.rules.cube and not terms.length else ""
        lines.append(text.small(f"Running out of time on a turn can cost you {cost}{cube}."))
    if is_open and computer_hint and not opponent:
        lines.append(text.small("Nobody around? `/challenge` with a `level` plays the computer."))
    pings = [called.user_id] if called and called.user_id else []
    rows = [_answers(challenge)] if is_open else []
    return Message("\n".join([*lines, seal(lang, challenge.secret)]), rows, pings=pings)


def declined_message(lang: Language, challenge: Challenge) -> Message:
    assert challenge.opponent
    challenger, name = challenge.challenger, text.bold(challenge.opponent.name)
    words = f"{text.mention(lang, challenger)}, {name} declines your challenge."
    return Message(words, pings=[challenger.user_id] if challenger.user_id else [])


def result_message(lang: Language, live: LiveMatch) -> Message:
    """What the challenge of a match in a thread says, once the match is over."""
    winner = live.match.winner
    first, second = (
        text.bold(text.names(lang, live)[seat]) for seat in (winner or 0, 1 - (winner or 0))
    )
    result = (
        f"🎲 The match between {first} and {second} ended with no result."
        if winner is None
        else f"🏆 {first} beat {second}, {text.score(lang, live, winner)}."
    )
    return Message("\n".join([result, describe(lang, live.terms), seal(lang, live.secret)]))


def describe(lang: Language, terms: Terms) -> str:
    rules = terms.rules
    parts = [f"**Match to {terms.length}**" if terms.length else "**One game**"]
    if not rules.cube or not terms.length:
        parts[0] += ", with the cube" if rules.cube else ", without the cube"
    if rules.variant == "nackgammon":
        parts.append("Nackgammon")
    if terms.level:
        parts.append(f"level {terms.level}: {LEVELS[terms.level].title}")
    else:
        parts += ["rated" if terms.rated else "unrated", f"{_PACE_NAMES[terms.pace]} a turn"]
    return " · ".join(parts + ["in its own thread"] * terms.thread)


def seal(lang: Language, secret: str) -> str:
    return text.small(f"Dice seal, for checking every roll afterwards: `{secret_hash(secret)}`")


def busy_message(lang: Language, live: LiveMatch, in_thread: Address | None = None) -> Message:
    """Who has the channel, and what to do instead."""
    first, second = map(text.bold, text.names(lang, live))
    instead = "play in a thread or another channel" if in_thread else "use another channel"
    words = (
        f"{first} and {second} are playing here, and a channel holds one match at a time."
        f" Wait for it to end, or {instead}."
    )
    if live.computer is not None:
        words += " A game with the computer gives way to people once it is ten minutes idle."
    return Message(
        words, [[button("Play in a thread", in_thread, BLUE, "🧵")]] if in_thread else []
    )


def _answers(challenge: Challenge) -> Row:
    accept = AcceptChallenge(challenge.id)
    withdraw = button("Withdraw", CallOff(challenge.id, own=True))
    if challenge.terms.level:
        return [button("Start", accept, GREEN), withdraw]
    decline = [button("Decline", CallOff(challenge.id, own=False), RED)]
    return [button("Accept", accept, GREEN), *(decline if challenge.opponent else []), withdraw]
