CREATE INDEX byline_record_id IF NOT EXISTS FOR (n:Record) ON (n.id)
