CREATE INDEX byline_paper_doi IF NOT EXISTS FOR (n:Paper) ON (n.doi)
