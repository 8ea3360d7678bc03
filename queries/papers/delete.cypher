// An author remembers the mentions that it lost, so that its id can come back with them.
CALL () {
  MATCH (m:Mention)-[:IS]->(a:Author) WHERE m.id IN $mentions
  WITH a, collect(m.id) AS lost
  SET a.stale = true, a.lost = coalesce(a.lost, []) + lost
}
CALL () { MATCH (m:Mention) WHERE m.id IN $mentions DETACH DELETE m }
CALL () { MATCH (p:Paper) WHERE p.id IN $papers DETACH DELETE p }
