// These mentions, and all mentions on these papers. One with two authors, which only a commit under way can show,
// comes twice. The last two columns of a row say whether it must have an author, and which it has.
MATCH (graph:Byline)
WITH graph.resolvedRevision AS resolved
CALL () {
  UNWIND $papers AS id MATCH (p:Paper {id: id})<-[:ON]-(m) RETURN p, m
  UNION ALL
  UNWIND $ids AS id MATCH (m:Mention {id: id})-[:ON]->(p) RETURN p, m
}
OPTIONAL MATCH (m)-[link:IS]->(a)
RETURN collect([
  p.id, m.id, m.position, m.name, coalesce(m.collective, false),
  link.confidence, p.revision <= resolved, a {.id, .name, paper_count: a.paperCount}
]) AS rows
