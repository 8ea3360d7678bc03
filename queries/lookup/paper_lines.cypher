// Enough of each paper for a line in a list.
UNWIND $ids AS id
MATCH (p:Paper {id: id})
RETURN id, p {
  .id, .title, .year, .doi, venue: head([(p)-[:PUBLISHED_IN]->(v) | v.name]), team: COUNT { (p)<-[:ON]-() },
  names: COLLECT { MATCH (p)<-[:ON]-(m) WHERE m.position <= 4 RETURN m.name ORDER BY m.position }
} AS value
