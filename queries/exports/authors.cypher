MATCH (a:Author)<-[:IS]-(m)-[:ON]->(p) WHERE $first <= a.id <= $last
WITH a, collect(m.name) AS names, collect(DISTINCT m.orcid) AS orcids, count(DISTINCT p) AS papers,
     min(p.year) AS firstYear, max(p.year) AS lastYear, collect([(m)-[:AT]->(i) | i.name]) AS institutions
RETURN collect([a.id, papers, names, orcids, institutions, firstYear, lastYear]) AS authors
