// The records' author lists that PAPER may mean, the likeliest first.
CALL () {
  MATCH (r:Record {id: $paper})-[:OF]->(p) RETURN CASE WHEN p.id = r.id THEN 0 ELSE 1 END AS rank, r, p
  UNION
  MATCH (r:Record)-[:OF]->(p) WHERE r.id IN $tails AND r.source + ':' + r.id = $paper RETURN 2 AS rank, r, p
  UNION
  MATCH (r)-[:OF]->(p:Paper {id: $paper}) RETURN 3 AS rank, r, p
  UNION
  MATCH (r)-[:OF]->(p)<-[:OF]-(:Record {doi: $doi}) RETURN 4 AS rank, r, p
  UNION
  MATCH (r:Record {doi: $doi})-[:OF]->(p) RETURN 4 AS rank, r, p
}
RETURN rank, p.id AS paper, r.source + ':' + r.id AS name, r.mentions AS mentions ORDER BY rank, name
