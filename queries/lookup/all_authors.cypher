RETURN null AS total, COLLECT {
  MATCH (a:Author) WHERE a.id > coalesce($after[0], '') AND a.paperCount > 0
  WITH a ORDER BY a.id LIMIT $limit
  RETURN [[a.id], a {.id, .name, paper_count: a.paperCount}]
} AS items
