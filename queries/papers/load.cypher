MATCH (p:Paper)<-[:OF]-(r:Record) WHERE p.id IN $ids
RETURN p.id AS id, p.marks AS marks, collect([
  r.json, coalesce(r.abstract, p.abstract, ''), coalesce(r.references, p.references, []), r.digest, r.files, r.mentions
]) AS records
