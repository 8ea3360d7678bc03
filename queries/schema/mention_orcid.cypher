CREATE INDEX byline_mention_orcid IF NOT EXISTS FOR (n:Mention) ON (n.orcid)
