"""A match's messages, from its challenge to its record."""
