// Newest first. Each paper comes with the author's own mentions on it.
UNWIND $ids AS id
MATCH (a:Author {id: id})
RETURN id, a {.id, .name, paper_count: a.paperCount} AS owner, a.paperCount AS total, COLLECT {
  MATCH (a)<-[:IS]-(m)-[:ON]->(p)
  WITH p, collect(m) AS own
  WITH p, own, -coalesce(p.year, 0) AS age, p.id AS paper WHERE [age, paper] > $after
  WITH p, own, age, paper ORDER BY age, paper LIMIT $limit
  RETURN [[age, paper], p {.id, .title, .year, .doi, own: [m IN own | m.id]}]
} AS items
