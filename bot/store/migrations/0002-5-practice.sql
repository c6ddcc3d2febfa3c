-- The engine's best plays in a mistake's position, found ahead of its drill or its puzzle.
CREATE TABLE solutions (
    mistake_id INTEGER PRIMARY KEY REFERENCES mistakes ON DELETE CASCADE,
    guild_id   INTEGER NOT NULL,
    solution   TEXT NOT NULL,
    spare      INTEGER NOT NULL  -- a blunder with one clear answer, and not yet a puzzle
);
CREATE INDEX spare_solutions ON solutions (guild_id) WHERE spare;

-- A mistake that its player has drilled.
CREATE TABLE drills (
    mistake_id INTEGER NOT NULL REFERENCES mistakes ON DELETE CASCADE,
    user_id    INTEGER NOT NULL,
    tries      INTEGER NOT NULL,
    card       TEXT,  -- the scheduler's memory of it; NULL, as `due_at` is, if it was never missed
    due_at     REAL,
    PRIMARY KEY (mistake_id, user_id)
) WITHOUT ROWID;
CREATE INDEX drills_by_time ON drills (user_id, due_at);

-- A server's puzzle of the day, or a position that a player has put to a channel.
CREATE TABLE puzzles (
    id         INTEGER PRIMARY KEY,  -- random, so that no restore can bring one back into use
    guild_id   INTEGER NOT NULL,
    solution   TEXT NOT NULL,
    closes_at  REAL NOT NULL,
    from_match INTEGER NOT NULL,     -- whether it is a blunder that was made in this server
    user_id    INTEGER,              -- who put it; NULL for a puzzle of the day
    name       TEXT
);
CREATE UNIQUE INDEX daily_puzzles ON puzzles (guild_id, closes_at) WHERE user_id IS NULL;
CREATE INDEX puzzles_by_server ON puzzles (guild_id, closes_at);
CREATE INDEX puzzles_by_player ON puzzles (user_id, closes_at) WHERE user_id IS NOT NULL;

CREATE TABLE puzzle_answers (
    puzzle_id INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    user_id   INTEGER NOT NULL,
    name      TEXT NOT NULL,
    choice    TEXT NOT NULL,
    loss      REAL,              -- NULL for a play that the engine did not rank
    solved    INTEGER NOT NULL,
    streak    INTEGER NOT NULL,  -- puzzles of the day solved in a row, ending with this one
    PRIMARY KEY (puzzle_id, user_id)
) WITHOUT ROWID;
CREATE INDEX puzzle_answers_by_player ON puzzle_answers (user_id);

-- The public messages of puzzles, until each has been edited to show its answer.
CREATE TABLE puzzle_posts (
    message_id INTEGER PRIMARY KEY,
    puzzle_id  INTEGER NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    edit_at    REAL NOT NULL
);
CREATE INDEX puzzle_posts_by_puzzle ON puzzle_posts (puzzle_id);
CREATE INDEX puzzle_posts_by_channel ON puzzle_posts (channel_id);
CREATE INDEX puzzle_posts_by_time ON puzzle_posts (edit_at);

-- Where a manager has asked for the puzzle to be posted each day.
CREATE TABLE puzzle_channels (
    guild_id   INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    post_at    REAL NOT NULL
);
CREATE INDEX puzzle_channels_by_time ON puzzle_channels (post_at);
