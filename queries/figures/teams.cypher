// A row has the fields of `CountedPaper`.
UNWIND $ids AS id
MATCH (p:Paper {id: id})
CALL (p) {
  MATCH (p)<-[:ON]-(m) WHERE m.collective IS NULL
  OPTIONAL MATCH (m)-[decision:IS]->(a)
  WITH m, decision, a ORDER BY m.position
  RETURN collect(coalesce(a.id, '')) AS authors, collect(coalesce(decision.confidence, 1.0)) AS confidences,
         collect(CASE WHEN $places THEN [(m)-[:AT]->(i) | i.key] END) AS institutions
}
RETURN collect([
  id, p.year, coalesce(p.type, 'unknown'), p.citedBy, p.citedBySource,
  CASE WHEN $places THEN head([(p)-[:PUBLISHED_IN]->(v) | v.name]) END, authors, confidences, institutions
]) AS rows
