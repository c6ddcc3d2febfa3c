"""Getting posts to Discord: one sender, and for each kind of post a function that words it."""
