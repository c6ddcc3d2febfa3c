"""A challenge's message, from open to answered."""

from bot.engine import LEVELS
from bot.rules.dice import secret_hash
from bot.store.records import Challenge, Table, Terms
from bot.tables import Moment
from bot.tables.challenging import LIFETIME
from bot.tables.pace import PACES
from bot.ui import text
from bot.ui.controls import BLUE, GREEN, RED, Row, address, button
from bot.ui.message import Message

_PACE_NAMES = {seconds: name for name, seconds in PACES.items()}


def challenge_message(challenge: Challenge, moment: Moment) -> Message:
    terms, opponent, is_open = challenge.terms, challenge.opponent, challenge.status == "open"
    called = opponent if opponent and is_open and not terms.level else None
    whom = text.mention(called) if called else text.bold(opponent.name) if opponent else "anyone"
    lines = [
        f"🎲 {text.bold(challenge.challenger.name)} challenges {whom} to backgammon.",
        describe(terms),
        f"Expires {text.when(moment.unix_time + challenge.made + LIFETIME - moment.now)}."
        if is_open
        else f"**{challenge.status.capitalize()}.**",
        text.small(
            f"Dice seal, for checking every roll afterwards: `{secret_hash(challenge.secret)}`"
        ),
    ]
    pings = [called.user_id] if called and called.user_id else []
    return Message("\n".join(lines), [_answers(challenge)] if is_open else [], pings=pings)


def describe(terms: Terms) -> str:
    parts = [f"**Match to {terms.length}**" if terms.length else "**One game**, with the cube"]
    if terms.level:
        parts.append(f"level {terms.level}: {LEVELS[terms.level].title}")
    else:
        parts += ["rated" if terms.rated else "unrated", f"{_PACE_NAMES[terms.pace]} a turn"]
    return " · ".join(parts + ["in its own thread"] * terms.thread)


def busy(table: Table, in_thread: str | None = None) -> Message:
    """Who has the channel, and what to do; `in_thread` is the address of doing it in a thread."""
    first, second = map(text.bold, table.names)
    instead = "play in a thread or another channel" if in_thread else "use another channel"
    return Message(
        f"{first} and {second} are playing here, and a channel holds one match at a time."
        f" Wait for it to end, or {instead}.",
        [[button("Play in a thread", in_thread, BLUE, "🧵")]] if in_thread else [],
    )


def _answers(challenge: Challenge) -> Row:
    accept = address("accept", challenge.id, 0)
    withdraw = button("Withdraw", address("decline", challenge.id, "own"))
    if challenge.terms.level:
        return [button("Start", accept, GREEN), withdraw]
    decline = [button("Decline", address("decline", challenge.id, "theirs"), RED)]
    return [button("Accept", accept, GREEN), *(decline if challenge.opponent else []), withdraw]
