// After papers changed: counts their authors' papers again, and deletes the shared nodes that nothing uses.
CALL () {
  MATCH (a:Author) WHERE a.id IN $authors
  SET a.paperCount = COUNT { MATCH (a)<-[:IS]-(:Mention)-[:ON]->(p:Paper) RETURN DISTINCT p }
}
CALL () {
  UNWIND $shared AS id
  MATCH (n) WHERE elementId(n) = id AND NOT EXISTS { (n)--() }
  DELETE n
}
