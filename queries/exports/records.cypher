MATCH (r:Record)-[:OF]->(p) WHERE r.id IN $ids
RETURN r.id AS id, r.key AS key, p.id AS paper, r.source AS source, $file IN r.files AS fromFile, r.json AS json,
       [mention IN r.mentions | head(COLLECT { MATCH (:Mention {id: mention})-[:IS]->(a) RETURN a.id })] AS authors
