MATCH (p:Paper)<-[:OF]-(r:Record) WHERE $first <= p.id <= $last
RETURN collect(p.id) AS papers, collect(p.blockingKeys) AS blockingKeys, collect(r.key) AS keys,
       collect(r.source) AS sources, collect(r.digest) AS digests, collect(r.files) AS files
