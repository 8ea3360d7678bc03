// The papers that an id or a DOI may mean, each with the keys of its records and of those that the text names.
CALL () {
  MATCH (p:Paper {id: $id}) RETURN p
  UNION
  MATCH (:Record {doi: $doi})-[:OF]->(p) RETURN p
  UNION
  MATCH (:Record {id: $id})-[:OF]->(p) RETURN p
  UNION
  MATCH (:Record {key: $id})-[:OF]->(p) RETURN p
}
MATCH (r:Record)-[:OF]->(p)
WITH p, r ORDER BY r.key
RETURN p.id AS id, coalesce(p.title, '') AS title, collect(r.key) AS records,
       collect(CASE WHEN $id IN [r.id, r.key] OR r.doi = $doi THEN r.key END) AS named
ORDER BY records[0]
