// As `index`, for the papers that have one of some record keys, blocking keys or ids.
CALL () {
  MATCH (r:Record)-[:OF]->(p) WHERE r.key IN $keys RETURN p
  UNION
  UNWIND $searches AS search CALL db.index.fulltext.queryNodes('byline_paper_blocking_keys', search) YIELD node RETURN node AS p
  UNION
  MATCH (p:Paper) WHERE p.id IN $ids + $prefixes RETURN p
  UNION
  UNWIND $prefixes AS prefix MATCH (p:Paper) WHERE p.id STARTS WITH prefix + ':' RETURN p
}
MATCH (p)<-[:OF]-(r:Record)
RETURN collect(p.id) AS papers, collect(p.blockingKeys) AS blockingKeys, collect(r.key) AS keys,
       collect(r.source) AS sources, collect(r.digest) AS digests, collect(r.files) AS files
