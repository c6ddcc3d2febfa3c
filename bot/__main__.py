"""`python -m bot` is `backgammon-bot`."""

from bot.cli import main

main()
