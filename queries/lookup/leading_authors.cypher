MATCH (a:Author) WHERE a.paperCount > 0
WITH a ORDER BY a.paperCount DESC, a.id LIMIT $limit
RETURN a {.id, .name, paper_count: a.paperCount} AS author
