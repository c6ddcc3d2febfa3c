"""A Discord bot for playing backgammon. docs/architecture.md is the map."""
