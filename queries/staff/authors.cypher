// What a curator needs to recognise some authors.
MATCH (a:Author) WHERE a.id IN $ids
CALL (a) {
  MATCH (a)<-[:IS]-(m)-[:ON]->(p)
  WITH m, p ORDER BY coalesce(p.year, 0) DESC, p.id
  RETURN collect(m.id) AS mentions, collect(p.id) AS paper_ids, min(p.year) AS first_year, max(p.year) AS last_year,
         collect(DISTINCT m.name)[..5] AS variants, collect(p.title)[..3] AS titles, collect(DISTINCT m.orcid) AS orcids
}
RETURN a.id AS id, a.localId AS local_id, mentions, paper_ids, first_year, last_year, variants, titles, orcids,
       COLLECT {
         MATCH (a)<-[:IS]-()-[:AT]->(i) WITH i, count(*) AS times RETURN i.name ORDER BY times DESC, i.name LIMIT 3
       } AS institutions,
       COLLECT {
         MATCH (a)<-[:IS]-()-[:ON]->(p) WITH p ORDER BY coalesce(p.year, 0) DESC, p.id LIMIT 30
         CALL (p) { MATCH (p)<-[:ON]-(m) RETURN m LIMIT 30 }
         MATCH (m)-[:IS]->(other) WHERE other <> a
         WITH other, count(*) AS times RETURN other.name ORDER BY times DESC, other.id LIMIT 5
       } AS coauthors
