CREATE INDEX byline_is_staff IF NOT EXISTS FOR ()-[r:IS]-() ON (r.staff)
