// The label counts positions in a record's own list, as `corrections/author_lists` reads it back.
MATCH (m:Mention)-[:ON]->(p) USING INDEX m:Mention(id) WHERE m.id IN $ids
OPTIONAL MATCH (m)-[:IS]->(a)
RETURN m.id AS id, a.id AS author, CASE WHEN a.hideVariants THEN a.name ELSE m.name END AS name,
       head(COLLECT {
         MATCH (r)-[:OF]->(p) WHERE m.id IN r.mentions
         WITH r, r.id = p.id AND COUNT { (:Record {id: p.id})-[:OF]->(p) } = 1 AS plain
         RETURN CASE WHEN plain THEN r.id ELSE r.source + ':' + r.id END + '#'
                + head([at IN range(1, size(r.mentions)) WHERE r.mentions[at - 1] = m.id])
         ORDER BY plain DESC, r.key
       }) AS label,
       p.id AS paper, coalesce(p.title, '') AS title, p.year AS year,
       coalesce(head([(p)-[:PUBLISHED_IN]->(v) | v.name]), '') AS venue,
       coalesce(m.affiliations, []) AS affiliations,
       COLLECT {
         MATCH (other)-[:ON]->(p) WHERE other <> m
         WITH other ORDER BY other.position LIMIT 12
         RETURN coalesce(head([(other)-[:IS]->(b) WHERE b.hideVariants | b.name]), other.name)
       } AS coauthors
