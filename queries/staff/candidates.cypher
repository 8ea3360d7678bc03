// Some mentions, those that are tied to some people, and those with one of the names at one of the institutions.
CALL () {
  MATCH (m:Mention) USING INDEX m:Mention(id) WHERE m.id IN $mentions RETURN m
  UNION
  MATCH (m)-[r:IS]->() WHERE r.staff IN $staff RETURN m
  UNION
  MATCH (n:Name)<-[:NAMED]-(m) USING INDEX n:Name(text)
  WHERE n.text IN $names AND any(key IN [(m)-[:AT]->(i) | i.key] WHERE key IN $institutions)
  RETURN m
}
MATCH (p)<-[:ON]-(m)-[:NAMED]->(n)
OPTIONAL MATCH (m)-[r:IS]->(a)
RETURN m.id, p.id, n.text, m.orcid, toLower(m.email), coalesce(m.sourceIds, []), [(m)-[:AT]->(i) | i.key],
       coalesce(r.proposed, a.id), a.id, a.localId, r.staff
