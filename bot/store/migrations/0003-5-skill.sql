-- Skill now counts other decisions, and their verdicts were not kept, so rated matches are analysed
-- again. Each keeps its report, and its old share of Skill until its turn comes.
UPDATE matches SET analysed = 0 WHERE analysed AND json_extract(terms, '$.rated');
