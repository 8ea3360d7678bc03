// The papers whose CITES may be out of date: those that changed, and those that cite or could cite one that did.
MATCH (b:Byline) WHERE b.revision > coalesce(b.linkedRevision, 0)
WITH coalesce(b.linkedRevision, 0) AS since
CALL (since) {
  MATCH (p:Paper) WHERE p.references IS NOT NULL
  RETURN collect(CASE WHEN p.revision > since THEN p.id END) AS changed,
         collect(CASE WHEN p.revision <= since THEN p END) AS others
}
CALL (since, others) {
  WITH * WHERE others <> []
  MATCH (p:Paper)<-[:OF]-(r:Record) WHERE p.revision > since
  RETURN collect(r.id) + collect(r.doi) AS handles
}
CALL (since, others, handles) {
  UNWIND others AS p
  WITH p WHERE any(reference IN p.references WHERE reference IN handles)
    OR EXISTS { (p)-[:CITES]->(cited:Paper) WHERE cited.revision > since }
  RETURN collect(p.id) AS affected
}
RETURN coalesce(head(collect(changed + affected)), []) AS ids
