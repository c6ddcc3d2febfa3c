"""Hints, reports and progress."""
