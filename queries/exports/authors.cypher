UNWIND $ids AS id
MATCH (a:Author {id: id})<-[:IS]-(m)-[:ON]->(p)
WITH a, collect(m.name) AS names, collect(DISTINCT m.orcid) AS orcids, min(p.year) AS firstYear,
     max(p.year) AS lastYear, collect([(m)-[:AT]->(i) | i.name]) AS institutions, collect(m.sourceIds) AS sourceIds
RETURN collect([a.id, a.name, firstYear, lastYear, names, orcids, institutions, sourceIds, a.localId]) AS rows
