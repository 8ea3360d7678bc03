MATCH (r:Record)-[:OF]->(p) WHERE $first <= r.key <= $last
WITH r, p ORDER BY r.key
WITH collect(r.json) AS records, collect(r.mentions) AS listed, collect(p) AS papers
CALL (papers) {
  UNWIND papers AS p
  WITH DISTINCT p
  MATCH (p)<-[:ON]-(m)-[decision:IS]->(a)
  RETURN collect(m.id) AS mentions, collect(a.id) AS authors, collect(coalesce(decision.confidence, -1)) AS confidences,
         collect(coalesce(m.orcid, '')) AS orcids,
         collect(CASE WHEN m.publishedName IS NULL THEN '' ELSE m.name END) AS masks
}
RETURN records, listed, [p IN papers | p.id] AS paperIds, [p IN papers | p.doi] AS dois,
       [p IN papers | p.year] AS years, mentions, authors, confidences, orcids, masks
