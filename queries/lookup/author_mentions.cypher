UNWIND $ids AS id
MATCH (a:Author {id: id})
RETURN id, a {.id, .name, paper_count: a.paperCount} AS owner, COUNT { (a)<-[:IS]-() } AS total, COLLECT {
  MATCH (a)<-[link:IS]-(m)-[:ON]->(p)
  WITH link, m, [-coalesce(p.year, 0), p.id, m.id] AS key WHERE key > $after
  WITH link, m, key ORDER BY key LIMIT $limit
  RETURN [key, m {.id, .position, .name, collective: false, confidence: link.confidence}]
} AS items
