"""What nobody prompts: unshown turns, deadlines, the computer's turn, analysis and clearing up."""

from bot.runner.runner import Runner

__all__ = ["Runner"]
