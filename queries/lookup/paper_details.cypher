UNWIND $ids AS id
MATCH (p:Paper {id: id})
RETURN id, p {
  .abstract, .type, citations: p.citedBy, citation_source: p.citedBySource,
  venue: head([(p)-[:PUBLISHED_IN]->(v) | {id: v.key, name: v.name}]),
  keywords: COLLECT { MATCH (p)-[:ABOUT]->(f) RETURN f.name ORDER BY f.key }
} AS value
