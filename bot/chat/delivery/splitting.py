"""Dividing a match's events among messages."""

from itertools import chain

from bot.model import Event, Outbox
from bot.rules.actions import Opening


def split(events: list[Event]) -> list[list[Event]]:
    """A message for each turn that moves a checker, and one for a game's end."""
    messages: list[list[Event]] = [[]]
    for event in events:
        last = messages[-1]
        opens = isinstance(event.action, Opening) and last
        if opens or (event.moves_checkers and any(told.moves_checkers for told in last)):
            messages.append([])
        messages[-1].append(event)
    return messages


def newest(outbox: Outbox) -> list[Event]:
    """What the message with the controls tells."""
    return split(outbox.events)[-1]


def owed(outbox: Outbox, most: int | None = None) -> list[list[Event]]:
    """The messages not yet shown, or else the newest again. Past `most`, the first are joined."""
    messages = split(unshown) if (unshown := outbox.unshown) else [newest(outbox)]
    if most is None or len(messages) <= most:
        return messages
    joined = len(messages) - most + 1
    return [list(chain(*messages[:joined])), *messages[joined:]]
