// For each name, author and set of the institutions: how many mentions there are, and one of them.
MATCH (n:Name)<-[:NAMED]-(m)-[:IS]->(a) USING INDEX n:Name(text) WHERE n.text IN $names
WITH n, a, m, [(m)-[:AT]->(i) | i.key] AS keys
WITH n, a, [key IN keys WHERE key IN $institutions] AS institutions, keys <> [] AS placed,
     count(*) AS mentions, min(m.id) AS mention
RETURN n.text, a.id, a.name, a.paperCount, a.localId, coalesce(a.hideVariants, false), institutions, placed,
       mentions, mention
