"""Matches from challenge to result: check a request, apply it, commit it, and announce it."""

from bot.matches.lookup import Request
from bot.matches.refused import RefusedError
from bot.matches.service import Service
from bot.matches.transaction import Transaction

__all__ = ["RefusedError", "Request", "Service", "Transaction"]
