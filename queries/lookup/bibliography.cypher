// Each author's mentions with their papers. The lists follow the fields of Entry and Coauthor in kg.lookup.bibliography.
// A source's id may spell a name, or lead to one, so a person with hidden names has none here.
UNWIND $ids AS id
MATCH (a:Author {id: id})
WITH id, a, coalesce(a.hideVariants, false) AS hidden
RETURN id, a {.id, .name, paper_count: a.paperCount} AS owner, hidden, a.localId AS local_id, COLLECT {
  MATCH (a)<-[link:IS]-(m)-[:ON]->(p)
  RETURN [
    m.id, m.reference, m.name, link.confidence, m.orcid,
    CASE WHEN hidden THEN [] ELSE coalesce(m.sourceIds, []) END,
    p.id, coalesce(p.title, ''), p.year, p.doi,
    CASE WHEN p.doi IS NULL THEN [(p)<-[:OF]-(r) | r.key] ELSE [] END, p.citedBy,
    head([(p)-[:PUBLISHED_IN]->(v) | v.name]),
    [(m)-[:AT]->(i) | [i.key, i.name]],
    CASE WHEN $keywords THEN [(p)-[:ABOUT]->(f) | f.name] ELSE [] END,
    COUNT { (p)<-[:ON]-() },
    [(p)<-[:ON]-(other) WHERE other.position <= $team AND other <> m |
      [other.position, other.name, head([(other)-[:IS]->(b) | b.id])]]
  ]
} AS entries
