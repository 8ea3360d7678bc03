MATCH (p:Paper)<-[:OF]-(r:Record) WHERE p.id IN $ids
WITH p, collect([
  r.json, coalesce(r.abstract, p.abstract, ''), coalesce(r.references, p.references, []), r.digest, r.files, r.mentions,
  coalesce(r.formerIds, [])
]) AS records
RETURN p.id AS id, p.blockingKeys AS blockingKeys, records,
       COLLECT { MATCH (m)-[:ON]->(p) RETURN m.id ORDER BY m.position } AS mentions
