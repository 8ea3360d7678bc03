// The papers that an id or a DOI may mean, each with the key of a record, which means only that paper.
CALL () {
  MATCH (p:Paper {id: $id}) RETURN p
  UNION
  MATCH (p:Paper {doi: $doi}) RETURN p
  UNION
  MATCH (:Record {id: $id})-[:OF]->(p) RETURN p
  UNION
  MATCH (:Record {key: $id})-[:OF]->(p) RETURN p
}
MATCH (r:Record)-[:OF]->(p)
RETURN p.id AS id, coalesce(p.title, '') AS title, min(r.key) AS key
ORDER BY key
