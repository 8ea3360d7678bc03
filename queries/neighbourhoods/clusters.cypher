// The resolver's cluster of each mention that has an author.
MATCH (m:Mention)-[r:IS]->(a) USING INDEX m:Mention(id) WHERE m.id IN $ids
RETURN collect(m.id) AS mentions, collect(coalesce(r.proposed, a.id)) AS clusters
