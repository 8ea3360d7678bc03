CREATE INDEX byline_paper_revision IF NOT EXISTS FOR (n:Paper) ON (n.revision)
