UNWIND $ids AS id
MATCH (i:Institution {key: id})
WITH id, COLLECT {
  MATCH (i)<-[:AT]-(m)-[:IS]->(a)
  WITH a, count(m) AS mentions
  RETURN [[-mentions, a.id], a {.id, .name, paper_count: a.paperCount}] ORDER BY mentions DESC, a.id
} AS items
RETURN id, size(items) AS total, [item IN items WHERE item[0] > $after][..$limit] AS items
