// Each record with the authors of its first few mentions. A list may start with consortia, which have none.
MATCH (r:Record) WHERE $first <= r.key <= $last
RETURN collect([
  r.key, r.json, [mention IN r.mentions[..4] | head(COLLECT { MATCH (:Mention {id: mention})-[:IS]->(a) RETURN a.id })]
]) AS records
