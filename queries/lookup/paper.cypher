// The papers that an id or a DOI may mean. A paper's own id outranks those of records.
CALL () {
  MATCH (p:Paper {id: $id}) RETURN 0 AS rank, p
  UNION
  MATCH (r:Record)-[:OF]->(p) WHERE r.id IN $tails AND $id IN [r.id, r.source + ':' + r.id] RETURN 1 AS rank, p
  UNION
  MATCH (:Record {doi: $doi})-[:OF]->(p) WHERE $id IS NULL RETURN 2 AS rank, p
}
WITH rank, p WHERE $doi IS NULL OR EXISTS { (p)<-[:OF]-(r) WHERE r.doi = $doi }
RETURN p {.id, .title, .year, .doi} AS paper ORDER BY rank, p.id LIMIT 1
