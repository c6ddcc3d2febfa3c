"""Tournaments. Pairing and standings are pure: they know no database, clock or Discord."""
