CREATE INDEX byline_record_doi IF NOT EXISTS FOR (n:Record) ON (n.doi)
