RETURN COUNT { (:Paper) } AS total, COLLECT {
  MATCH (p:Paper) WHERE p.id > coalesce($after[0], '')
  WITH p ORDER BY p.id LIMIT $limit
  RETURN [[p.id], p {.id, .title, .year, .doi}]
} AS items
