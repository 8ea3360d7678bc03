CALL () {
  MATCH (m:Mention)-[:IS]->(a) USING INDEX m:Mention(id) WHERE m.id IN $mentions RETURN a
  UNION
  MATCH ()-[r:IS]->(a) WHERE r.proposed IN $clusters RETURN a
  UNION
  MATCH ()-[r:IS]->(a) WHERE r.staff IN $staff RETURN a
}
RETURN collect(a.id) AS ids
