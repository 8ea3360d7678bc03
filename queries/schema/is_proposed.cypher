CREATE INDEX byline_is_proposed IF NOT EXISTS FOR ()-[r:IS]-() ON (r.proposed)
