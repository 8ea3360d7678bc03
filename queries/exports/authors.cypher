// The authors in a range of ids, and those in a list.
CALL () {
  MATCH (a:Author) WHERE $first <= a.id <= $last RETURN a
  UNION ALL
  UNWIND $ids AS id MATCH (a:Author {id: id}) RETURN a
}
MATCH (a)<-[:IS]-(m)-[:ON]->(p)
WITH a, collect(m.name) AS names, collect(DISTINCT m.orcid) AS orcids, count(DISTINCT p) AS papers,
     min(p.year) AS firstYear, max(p.year) AS lastYear, collect([(m)-[:AT]->(i) | i.name]) AS institutions
RETURN collect([a.id, a.name, papers, firstYear, lastYear, names, orcids, institutions, a.localId]) AS authors
