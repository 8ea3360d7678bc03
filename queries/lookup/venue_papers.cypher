UNWIND $ids AS id
MATCH (v:Venue {key: id})
RETURN id, COUNT { (v)<-[:PUBLISHED_IN]-() } AS total, COLLECT {
  MATCH (v)<-[:PUBLISHED_IN]-(p)
  WITH p, [-coalesce(p.year, 0), p.id] AS key WHERE key > $after
  WITH p, key ORDER BY key LIMIT $limit
  RETURN [key, p {.id, .title, .year, .doi}]
} AS items
