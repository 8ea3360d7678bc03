UNWIND $ids AS id
MATCH (a:Author {id: id})
RETURN id, a {.id, .name, paper_count: a.paperCount} AS owner, COLLECT {
  MATCH (a)<-[:IS]-()-[:ON]->(p)<-[:ON]-()-[:IS]->(b) WHERE b <> a
  WITH b, count(DISTINCT p) AS shared
  WITH b, shared ORDER BY shared DESC, b.id LIMIT $limit
  RETURN [b {.id, .name, paper_count: b.paperCount}, shared]
} AS value
