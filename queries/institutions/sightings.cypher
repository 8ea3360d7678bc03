MATCH (s:InstitutionSpelling) WHERE s.key IN $keys
RETURN collect([s.key, s.sightings, coalesce(s.withdrawn, [])]) AS rows
