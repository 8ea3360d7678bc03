UNWIND $ids AS id
MATCH (a:Author {id: id})
RETURN id, a {.id, .name, paper_count: a.paperCount} AS owner, COLLECT {
  MATCH (a)<-[:IS]-(m)-[:AT]->(i), (m)-[:ON]->(p)
  WITH i, count(DISTINCT p) AS papers, coalesce(max(p.year), 0) AS latest
  RETURN [{id: i.key, name: i.name}, papers] ORDER BY papers DESC, latest DESC, i.key LIMIT $limit
} AS value
