MATCH (s:InstitutionSpelling) WHERE s.key IN $rows
DELETE s
