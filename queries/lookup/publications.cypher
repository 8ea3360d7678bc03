// A row has the fields of `kg.recommending.publications.Paper`.
MATCH (p:Paper) WHERE p.id IN $ids AND NOT coalesce(p.type, '') IN $uncounted
CALL (p) {
  MATCH (p)<-[:ON]-(m) WHERE m.collective IS NULL
  OPTIONAL MATCH (m)-[:IS]->(a)
  WITH m, coalesce(a.id, '') AS author ORDER BY m.position
  RETURN collect(author) AS authors,
         collect(CASE WHEN m.affiliations IS NOT NULL OR m.rors IS NOT NULL
                      THEN [(m)-[:AT]->(i) | [author, i.key]] END) AS places
}
RETURN collect([
  p.id, toString(p.revision) + ':' + p.sortKey, coalesce(p.year, 0),
  coalesce(head([(p)-[:PUBLISHED_IN]->(v) | v.key]), ''), coalesce(p.citedBy, 0), authors,
  reduce(all = [], each IN places | all + each),
  CASE WHEN p.references IS NULL THEN [] ELSE [(p)-[:CITES]->(cited) | cited.id] END
]) AS papers
