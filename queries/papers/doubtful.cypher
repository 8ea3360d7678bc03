// The papers that share a blocking key with another, and those whose records have two DOIs.
CALL () {
  MATCH (p:Paper)
  UNWIND p.blockingKeys AS key
  WITH key, collect(p.id) AS ids WHERE 1 < size(ids) <= $crowd
  UNWIND ids AS id
  RETURN id
  UNION
  MATCH (r:Record)-[:OF]->(p) WHERE r.doi <> p.doi
  RETURN p.id AS id
}
RETURN collect(id) AS ids
