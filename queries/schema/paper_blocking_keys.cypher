// Only a full-text index can find one item of a list, and only if it is text.
CREATE FULLTEXT INDEX byline_paper_blocking_keys IF NOT EXISTS FOR (n:Paper) ON EACH [n.blockingKeys]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'keyword'}}
