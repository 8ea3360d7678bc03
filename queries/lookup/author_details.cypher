UNWIND $ids AS id
MATCH (a:Author {id: id})
CALL (a) {
  MATCH (a)<-[:IS]-()-[:ON]->(p)
  RETURN min(p.year) AS first, max(p.year) AS last
}
CALL (a) {
  MATCH (a)<-[:IS]-(m)
  WITH m.name AS name, count(*) AS uses ORDER BY uses DESC, name
  RETURN collect(name) AS variants
}
CALL (a) {
  MATCH (a)<-[:IS]-(m)
  WITH m.orcid AS orcid, count(*) AS uses ORDER BY uses DESC, orcid
  RETURN collect(orcid) AS orcids
}
RETURN id, a {.id, .name, paper_count: a.paperCount} AS owner, {
  local_id: a.localId, first_year: first, last_year: last, orcids: orcids, variants: variants
} AS value
