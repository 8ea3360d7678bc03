// A reference is a record's id, first of all in the citing record's own source, or a DOI.
// One that fits several papers links to none.
MATCH (p:Paper) WHERE p.id IN $ids
CALL (p) { MATCH (p)-[old:CITES]->(:Paper) DELETE old }
WITH p, [(p)<-[:OF]-(own:Record) | own.source] AS sources
CALL (p, sources) {
  UNWIND p.references AS reference
  CALL (reference, sources) {
    MATCH (r:Record {id: reference})-[:OF]->(q:Paper) RETURN q, r.source IN sources AS near
    UNION ALL
    MATCH (q:Paper {doi: reference}) RETURN q, false AS near
  }
  WITH reference, collect(DISTINCT q) AS found, collect(DISTINCT CASE WHEN near THEN q END) AS nearest
  WITH CASE WHEN nearest = [] THEN found ELSE nearest END AS found
  WHERE size(found) = 1 AND found[0] <> p
  WITH DISTINCT found[0] AS cited
  CREATE (p)-[:CITES]->(cited)
}
