// These papers' references, and every record that has one of them as its id or DOI. kg.papers.citations decides.
MATCH (p:Paper) WHERE p.id IN $ids
WITH collect([p.id, [(p)<-[:OF]-(own) | own.source], p.references]) AS papers
RETURN papers, COLLECT {
  UNWIND papers AS paper
  UNWIND paper[2] AS reference
  WITH DISTINCT reference
  CALL (reference) {
    MATCH (r:Record {id: reference})-[:OF]->(q) RETURN r, q
    UNION ALL
    MATCH (r:Record {doi: reference})-[:OF]->(q) RETURN r, q
  }
  RETURN [q.id, r.source, r.id, r.doi]
} AS records
