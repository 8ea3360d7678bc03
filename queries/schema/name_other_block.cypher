CREATE INDEX byline_name_other_block IF NOT EXISTS FOR (n:Name) ON (n.otherBlock)
