"""The coach's messages: hints, reports and progress."""
