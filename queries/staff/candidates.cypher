CALL () {
  MATCH (m:Mention) WHERE m.orcid IN $orcids RETURN m
  UNION
  WITH $emails AS emails WHERE size(emails) > 0
  MATCH (m:Mention) WHERE m.email IS NOT NULL AND toLower(m.email) IN $emails RETURN m
  UNION
  MATCH (i:Institution)<-[:AT]-(m) WHERE i.key IN $institutions RETURN m
}
MATCH (p)<-[:ON]-(m)-[:NAMED]->(n)
RETURN m.id, p.id, n.text, m.orcid, toLower(m.email), [(m)-[:AT]->(i) | i.key],
       head([(m)-[r:IS]->(a) | coalesce(r.proposed, a.id)])
