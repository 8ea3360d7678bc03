CREATE INDEX byline_author_stale IF NOT EXISTS FOR (n:Author) ON (n.stale)
