MATCH (m:Mention)-[:IS]->(a) USING INDEX m:Mention(id) WHERE m.id IN $ids
WITH a, collect(m.id) AS asked
RETURN a.id AS id, a.localId AS localId, a.name AS name, coalesce(a.hideVariants, false) AS hidden, asked,
       [(a)<-[:IS]-(own) | own.id] AS mentions
