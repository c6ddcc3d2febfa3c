"""A post: a message that the bot has to send, or has sent and may have to edit.

A post holds facts and no words. `chat/delivery` words it from the database when its time comes.
"""

from enum import IntEnum, StrEnum
from typing import ClassVar, Literal

from msgspec import Struct

from bot.model.outbox import Event
from bot.model.player import Player
from bot.model.tournament import Key
from bot.model.venue import Venue


class Priority(IntEnum):
    """How urgent a post is. Each priority has its own queue, so none waits for a lower one."""

    TURN = 0
    NEWS = 1
    BACKGROUND = 2


class Kind(Struct, frozen=True, omit_defaults=True, tag_field="kind"):
    """What a post is about. The tags are stored, so they must not change."""

    priority: ClassVar[Priority] = Priority.NEWS


# For the following kinds, `Post.subject_id` is a match's ID.


class NewTurn(Kind, frozen=True, tag="new_turn"):
    """The next message that the match's outbox owes."""

    priority = Priority.TURN


class OldTurn(Kind, frozen=True, tag="old_turn"):
    """A turn's message that still has its picture. It loses its controls when play moves on."""

    priority = Priority.BACKGROUND
    events: list[Event]
    has_controls: bool
    keeps_picture: bool  # for good, as a game's last message does


class ShrunkTurn(Kind, frozen=True, tag="shrunk_turn"):
    """A turn's message that both players are past, which becomes one line."""

    priority = Priority.BACKGROUND
    events: list[Event]


class ThreadResult(Kind, frozen=True, tag="thread_result"):
    """The challenge that a match's thread started from, which gets the match's result."""


class ThreadGone(Kind, frozen=True, tag="thread_gone"):
    """The message that tells a channel that a match's thread was deleted."""


class ComputerStuck(Kind, frozen=True, tag="computer_stuck"):
    """The message that tells a player that the engine keeps failing at the computer's turn."""


# For these two, it is a challenge's ID and a puzzle's.


class ChallengePost(Kind, frozen=True, tag="challenge"):
    """A challenge's message, from open to answered."""


class PuzzlePost(Kind, frozen=True, tag="puzzle"):
    """A puzzle's public message, until it shows the answer."""

    priority = Priority.BACKGROUND  # every server's day ends at the same moment


# For the rest, it is a tournament's ID.

# Why two players are asked to tap Ready.
Occasion = Literal[
    "paired", "reminder", "downtime", "extended", "lapsed", "replay", "shut_out", "restored"
]


class Overview(Kind, frozen=True, tag="overview"):
    """The message that shows the sign-up, and then the bracket or the table."""

    replaced: bool = False  # by a newer one, further down


class Header(Kind, frozen=True, tag="header"):
    """A pairing's line in the channel. Its thread starts from that message."""

    key: Key
    occasion: Occasion = "paired"  # of the invitation that follows


class Invitation(Kind, frozen=True, tag="invitation"):
    """The message with Ready, in a pairing's thread."""

    key: Key
    occasion: Occasion


class Topic(StrEnum):
    """What a notice announces."""

    ROUND = "round"
    WITHDREW = "withdrew"
    REMOVED = "removed"
    DROPPED = "dropped"  # for not coming twice
    AWARDED = "awarded"
    TAKEN_BACK = "taken_back"  # an award; it is `about` anyone who had become champion
    WALKOVER = "walkover"  # in a knockout, whose later rounds are not announced
    EXTENDED = "extended"
    RESTORED = "restored"  # from a backup
    STUCK = "stuck"  # threads cannot be opened
    CALLED_OFF = "called_off"
    FINISHED = "finished"
    # These two go to a match's thread.
    DECIDED = "decided"
    PLAY_ON = "play_on"  # the match goes on, though the tournament is called off


class Notice(Kind, frozen=True, tag="notice"):
    """An announcement, which is posted once and never edited."""

    topic: Topic
    key: Key = (0, 0)
    about: Player | None = None
    by: Player | None = None
    seconds: tuple[float, ...] = ()  # of an extension, or how long each seat kept the other waiting


AnyKind = (
    NewTurn
    | OldTurn
    | ShrunkTurn
    | ThreadResult
    | ThreadGone
    | ComputerStuck
    | ChallengePost
    | PuzzlePost
    | Overview
    | Header
    | Invitation
    | Notice
)


class Post[K: Kind](Struct, frozen=True):
    """One message: what it is about, where it goes, and when it is next sent or edited."""

    kind: K
    subject_id: int
    venue: Venue
    message_id: int | None = None  # None until it is sent; after that, it is edited
    due: float | None = None  # the Unix time of the next attempt; None while it is up to date
    id: int = 0  # grows with time and is never used again, so it is also the message's nonce
    version: int = 0  # counts its changes, so that one made while it is on its way is not lost
    failures: int = 0  # in a row
