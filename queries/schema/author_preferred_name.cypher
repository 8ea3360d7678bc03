CREATE INDEX byline_author_preferred_name IF NOT EXISTS FOR (n:Author) ON (n.preferredName)
