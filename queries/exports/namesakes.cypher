MATCH (a:Author {name: $name})<-[:IS]-(m:Mention)
OPTIONAL MATCH (m)-[:AT]->(i:Institution)
WITH a, m, i ORDER BY m.name
RETURN a.id AS id, a.paperCount AS papers, collect(DISTINCT m.name) AS written, max(i.name) AS institution
ORDER BY papers DESC, id
