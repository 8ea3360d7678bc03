// Strips papers and their mentions of all that derives from records, and returns what `tidy` must look at.
MATCH (p:Paper) WHERE p.id IN $ids
CALL (p) { MATCH (r:Record)-[:OF]->(p) DETACH DELETE r }
WITH collect(p) AS papers
CALL (papers) {
  UNWIND papers AS p
  MATCH (p)<-[:ON]-(:Mention)-[:IS]->(a:Author)
  RETURN collect(DISTINCT a.id) AS authors
}
CALL (papers) {
  UNWIND papers AS p
  CALL (p) {
    MATCH (p)-[link:PUBLISHED_IN|ABOUT]->(n) RETURN link, n
    UNION ALL
    MATCH (p)<-[:ON]-(:Mention)-[link:NAMED]->(n) RETURN link, n
  }
  DELETE link
  RETURN collect(DISTINCT elementId(n)) AS shared
}
CALL (papers) {
  UNWIND papers AS p
  UNWIND p.spellings AS key
  WITH key, collect(p.id) AS ids
  MATCH (s:InstitutionSpelling {key: key})
  SET s.stale = true, s.withdrawn = coalesce(s.withdrawn, []) + ids
}
CALL (papers) { UNWIND papers AS p MATCH (p)<-[:ON]-(:Mention)-[link:AT]->() DELETE link }
CALL (papers) { UNWIND papers AS p MATCH (p)<-[link:ON]-(:Mention) DELETE link }
CALL (papers) { UNWIND papers AS p MATCH (p)-[link:CITES]->(:Paper) DELETE link }
RETURN authors, shared
