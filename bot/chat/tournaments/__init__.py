"""All that a tournament shows and says."""
