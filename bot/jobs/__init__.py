"""What nobody prompts. Each file has a `Job`, which listens for commits and keeps its own times."""
