// Every record that has one of the references as its id or DOI. kg.papers.citations decides.
UNWIND $references AS reference
CALL (reference) {
  MATCH (r:Record {id: reference})-[:OF]->(q) RETURN r, q
  UNION ALL
  MATCH (r:Record {doi: reference})-[:OF]->(q) RETURN r, q
}
RETURN collect([q.id, r.source, r.id, r.doi]) AS records
