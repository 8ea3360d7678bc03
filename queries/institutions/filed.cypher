// Neo4j has no index on a list's items. The blocks are hashed, which keeps this scan short.
MATCH (s:InstitutionSpelling) WHERE any(block IN s.blocks WHERE block IN $blocks)
RETURN collect([s.tally, s.institution]) AS rows
