-- A turn's time becomes part of a time control, and the clock gains each player's reserve.
ALTER TABLE matches ADD time_limit REAL NOT NULL DEFAULT 0;  -- what the present turn began with
ALTER TABLE matches ADD reserve_0 REAL NOT NULL DEFAULT 0;
ALTER TABLE matches ADD reserve_1 REAL NOT NULL DEFAULT 0;
ALTER TABLE matches ADD locked_out INTEGER NOT NULL DEFAULT 0;

-- These leave `tally`, which keeps only counts.
ALTER TABLE matches ADD seed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD throws INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD keeps_rolling_in TEXT NOT NULL DEFAULT '[0,0]';
ALTER TABLE matches ADD tournament_channel_id INTEGER;

UPDATE matches SET
    time_limit = json_extract(terms, '$.pace'),
    terms = json_set(json_remove(terms, '$.pace'),
        '$.time', json_object('turn', json_extract(terms, '$.pace'))),
    locked_out = coalesce(json_extract(tally, '$.locked_out'), 0),
    seed = json_extract(tally, '$.seed'),
    throws = json_extract(tally, '$.throws'),
    keeps_rolling_in = coalesce(json_extract(tally, '$.keeps_rolling_in'), '[0,0]'),
    tournament_channel_id = coalesce(json_extract(tally, '$.tournament_channel_id'), (
        SELECT tournaments.channel_id FROM tournament_matches
        JOIN tournaments ON tournaments.id = tournament_id WHERE match_id = matches.id)),
    tally = json_remove(tally, '$.locked_out', '$.seed', '$.throws', '$.keeps_rolling_in',
        '$.tournament_channel_id', '$.seconds_used');

UPDATE challenges SET snapshot = json_set(json_remove(snapshot, '$.terms.pace'),
    '$.terms.time', json_object('turn', json_extract(snapshot, '$.terms.pace')));

-- Format 1 rated no match that ended before each player had had two turns.
UPDATE matches SET terms = json_set(terms, '$.rated', json('false'))
WHERE NOT open AND json_extract(terms, '$.rated')
    AND json_extract(snapshot, '$.result.ending') != 'awarded'
    AND min(json_extract(snapshot, '$.turns[0]'), json_extract(snapshot, '$.turns[1]')) < 2
    AND NOT EXISTS (SELECT 1 FROM seats WHERE match_id = id AND points NOT NULL);

-- An erased player and the computer have no stored name, since theirs is translated.
UPDATE seats SET name = '' WHERE user_id IS NULL
    OR (seat = 1 AND (SELECT json_extract(terms, '$.level') FROM matches WHERE id = match_id));
UPDATE puzzles SET name = '' WHERE user_id = 0;
UPDATE challenges SET snapshot = json_set(snapshot, '$.opponent.name', '')
WHERE json_extract(snapshot, '$.terms.level');
UPDATE challenges SET snapshot =
    replace(snapshot, '"user_id":null,"name":"Former player"', '"user_id":null,"name":""');
UPDATE tournaments SET snapshot =
    replace(snapshot, '"user_id":null,"name":"Former player"', '"user_id":null,"name":""');
