-- A puzzle of the day comes from the shipped set alone, so a solution serves only its drill.
DROP INDEX spare_solutions;
ALTER TABLE solutions DROP guild_id;
ALTER TABLE solutions DROP spare;

-- Its line in assets/puzzles.jsonl, from 0. NULL for a puzzle from anywhere else.
ALTER TABLE puzzles ADD number INTEGER;
-- Format 2 worked the line out from the server and the day.
UPDATE puzzles SET number = (guild_id % 363 + CAST(closes_at / 86400 AS INTEGER) - 1) * 97 % 363
WHERE user_id IS NULL AND NOT from_match;
ALTER TABLE puzzles DROP from_match;

-- The Unix time by which a puzzle of the day will have been in public long enough to end the
-- streaks of those who miss it. It never does if this is NULL, or later than `closes_at`.
ALTER TABLE puzzles ADD counts_at REAL;
-- Those that had closed count as they did, so every streak stays as it was. Nothing says how long
-- an open one has been in public, so it does not count.
UPDATE puzzles SET counts_at = closes_at
WHERE user_id IS NULL AND closes_at <= (SELECT saved_at FROM clock);
CREATE INDEX puzzles_by_close ON puzzles (closes_at);
