"""Slash commands and button callbacks, a file for each subject."""
