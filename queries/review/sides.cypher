MATCH (m:Mention)-[:IS]->(a) USING INDEX m:Mention(id) WHERE m.id IN $ids
WITH a, collect(m.id) AS asked
RETURN a.id AS id, a.localId AS localId, asked, [(a)<-[:IS]-(own) | own.id] AS mentions
