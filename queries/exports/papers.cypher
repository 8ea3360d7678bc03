// A row has the fields of `ListedPaper`. Where a name is hidden, the way that the paper wrote it is not read.
UNWIND $ids AS id
MATCH (p:Paper {id: id})
RETURN collect([
  id, p.title, p.year, head([(p)-[:PUBLISHED_IN]->(v) | v.name]), p.volume, p.issue, p.pages, p.doi, p.type,
  p.citedBy, p.citedBySource, [(p)-[:ABOUT]->(f) | f.name], [(p)<-[:OF]-(r) | r.source],
  [(p)<-[:ON]-(m) | [
    m.position, m.name, head([(m)-[:NAMED]->(n) WHERE m.publishedName IS NULL | n.text]), m.collective,
    head([(m)-[:IS]->(a) | a.id]), m.orcid, CASE WHEN $details THEN m.affiliations END,
    CASE WHEN $details AND m.publishedName IS NULL THEN m.sourceIds END
  ]]
]) AS rows
