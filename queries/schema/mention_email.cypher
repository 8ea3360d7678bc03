CREATE INDEX byline_mention_email IF NOT EXISTS FOR (n:Mention) ON (n.email)
