// The mentions of some names, and the other mentions of their authors.
MATCH (n:Name)<-[:NAMED]-(m) WHERE n.text IN $names
OPTIONAL MATCH (m)-[:IS]->(a)
WITH collect(m.id) AS named, collect(DISTINCT a) AS authors
RETURN named + COLLECT { UNWIND authors AS a MATCH (a)<-[:IS]-(m) RETURN m.id } AS ids
