"""Data that ships with the bot, read through importlib.resources."""
