"""Reading a move as a player types it."""
