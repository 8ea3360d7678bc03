CREATE INDEX byline_spelling_stale IF NOT EXISTS FOR (n:InstitutionSpelling) ON (n.stale)
