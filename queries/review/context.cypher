// What a reason may name. A large team gives only its first authors.
MATCH (m:Mention)-[:ON]->(p) USING INDEX m:Mention(id) WHERE m.id IN $ids
OPTIONAL MATCH (m)-[:IS]->(a)
RETURN m.id AS id, m.name AS name, m.orcid AS orcid, coalesce(m.sourceIds, []) AS source_ids,
       coalesce(p.title, '') AS title, p.year AS year, coalesce(p.references, []) AS references,
       [(m)-[:AT]->(i) | i.name] AS institutions,
       [(p)-[:PUBLISHED_IN]->(v) | v.name] AS venues,
       [(p)-[:ABOUT]->(f) | f.name] AS keywords,
       COLLECT { MATCH (a)-[member:MEMBER_OF]->(g) RETURN g.name ORDER BY member.papers DESC, g.id } AS groups,
       COLLECT {
         MATCH (other)-[:ON]->(p) WHERE other <> m AND other.collective IS NULL
         WITH other ORDER BY other.position LIMIT 100
         OPTIONAL MATCH (other)-[:IS]->(b)
         RETURN [b.id, other.name]
       } AS coauthors
