UNWIND $rows AS row
MERGE (s:InstitutionSpelling {key: row[0]})
SET s = {key: row[0], institution: row[1], tally: row[2], blocks: row[3], sightings: row[4]}
