UNWIND $rows AS row
MATCH (s:InstitutionSpelling {key: row[0]})
SET s.institution = row[1]
