"""Getting committed turns to the players, and recording that they arrived."""
