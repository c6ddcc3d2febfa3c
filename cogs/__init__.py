"""Slash commands and controls, a file for each subject: read the request, call, answer."""
