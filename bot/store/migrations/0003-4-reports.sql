-- Reports that were made in format 1 get the fields that every other report has.

-- They did not keep checker play and the cube apart, so they add no decisions to anyone's progress.
UPDATE reports SET summary = json_set(summary,
    '$.players[0].performance', json('{"play":[0,0.0],"cube":[0,0.0]}'),
    '$.players[1].performance', json('{"play":[0,0.0],"cube":[0,0.0]}'))
WHERE summary NOT NULL AND json_type(summary, '$.players[0].performance') IS NULL;

-- A match played here has its outcome in its snapshot. An upload has no game on record.
UPDATE reports SET summary = json_set(summary, '$.outcome', json(coalesce(
    (SELECT json_object(
        'length', json_extract(snapshot, '$.situation.length'),
        'games', json_extract(snapshot, '$.game'),
        'score', json(json_extract(snapshot, '$.situation.score')),
        'winner', json_extract(snapshot, '$.result.winner'),
        'ending', coalesce(json_extract(snapshot, '$.result.ending'), 'cancelled'))
     FROM matches WHERE matches.id = reports.match_id),
    '{"length":0,"games":0,"score":[0,0],"winner":null,"ending":null}')))
WHERE summary NOT NULL AND json_type(summary, '$.outcome') IS NULL;

-- Their plays get the kind that is given when no other fits. No player is shown it, because only
-- the mistakes in someone's progress are added up by kind.
UPDATE mistakes SET kind = CASE
    WHEN json_type(mistake, '$.situation.dice') = 'array' THEN 'middle_game'
    WHEN json_extract(mistake, '$.situation.doubled') THEN 'taking'
    ELSE 'doubling' END
WHERE kind IS NULL;
