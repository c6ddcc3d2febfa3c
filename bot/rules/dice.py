"""Dice that anyone can check. docs/dice.md gives the scheme and what it proves."""

import hashlib
import hmac
import secrets

from bot.rules.position import Dice


def new_secret() -> str:
    return secrets.token_hex(32)


def secret_hash(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def throw(secret: str, number: int, seed: int) -> Dice:
    """Derive a match's throw with this number from its secret.

    `seed` is the ID of the latest interaction by a player, which the bot cannot choose.
    """
    digest = hmac.digest(secret.encode(), f"{number}:{seed}".encode(), "sha256")
    # 252 is the largest multiple of 6 in a byte: skipping the rest keeps every face equal.
    first, second, *_ = (byte % 6 + 1 for byte in digest if byte < 252)
    return first, second
