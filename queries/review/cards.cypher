MATCH (m:Mention)-[:ON]->(p) USING INDEX m:Mention(id) WHERE m.id IN $ids
OPTIONAL MATCH (m)-[:IS]->(a)
RETURN m.id AS id, a.id AS author, m.name AS name,
       m.reference AS label,
       p.id AS paper, coalesce(p.title, '') AS title, p.year AS year,
       coalesce(head([(p)-[:PUBLISHED_IN]->(v) | v.name]), '') AS venue,
       coalesce(m.affiliations, []) AS affiliations,
       COLLECT {
         MATCH (other)-[:ON]->(p) WHERE other <> m
         WITH other ORDER BY other.position LIMIT 12
         RETURN other.name
       } AS coauthors
