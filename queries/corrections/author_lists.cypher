// The author lists that PAPER may mean, the likeliest first. A record's own list is the one that the export counts in.
CALL () {
  MATCH (r:Record {id: $paper})-[:OF]->(p)
  RETURN CASE WHEN p.id = r.id THEN 0 ELSE 1 END AS rank, p, r.source + ':' + r.id AS name, r.mentions AS mentions
  UNION
  MATCH (r:Record)-[:OF]->(p) WHERE r.id IN $tails AND r.source + ':' + r.id = $paper
  RETURN 2 AS rank, p, r.source + ':' + r.id AS name, r.mentions AS mentions
  UNION
  CALL () { MATCH (p:Paper {id: $paper}) RETURN 3 AS rank, p UNION MATCH (p:Paper {doi: toLower($paper)}) RETURN 4 AS rank, p }
  RETURN rank, p, p.id AS name, COLLECT { MATCH (m)-[:ON]->(p) RETURN m.id ORDER BY m.position } AS mentions
}
RETURN rank, p.id AS paper, name, mentions ORDER BY rank, name
