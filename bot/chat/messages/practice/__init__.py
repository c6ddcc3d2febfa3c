"""Lessons, drills, puzzles and the tutor."""
