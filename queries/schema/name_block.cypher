CREATE INDEX byline_name_block IF NOT EXISTS FOR (n:Name) ON (n.block)
