"""What a post's wording function is given, and what it gives the sender."""

from collections.abc import Callable
from typing import NamedTuple

from discord import HTTPException

from bot.chat.message import Message
from bot.language import Language
from bot.matches import Transaction
from bot.model import Moment


class Context(NamedTuple):
    """All that wording a post needs from outside the database."""

    lang: Language
    now: Moment
    has_engine: bool = False
    room: int | None = None  # how many more messages the channel can be sent; None for any number


class Outgoing(NamedTuple):
    """A post's message, and what follows from sending it."""

    message: Message
    keep: bool = False  # whether the post is remembered for a later edit
    again_at: float | None = None  # the Unix time of that edit, if it is known
    arrived: Callable[[Transaction, int], None] | None = None  # given the message's ID
    refused: Callable[[Transaction, HTTPException], None] | None = None  # by Discord, for good
    keep_picture: bool = False  # in an edit
    thread_name: str | None = None  # of the thread that it goes to, if that has yet to be opened
    nonce: str | None = None  # in place of the post's ID
