"""A file for each kind of message, built from what is stored and never from an interaction."""
