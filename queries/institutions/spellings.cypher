MATCH (s:InstitutionSpelling) WHERE s.key IN $keys
RETURN collect([s.tally, s.institution]) AS rows
