CREATE INDEX byline_mention_former_ids IF NOT EXISTS FOR (n:Mention) ON (n.formerIds)
